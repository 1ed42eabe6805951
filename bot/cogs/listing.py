"""Every cog of the core. A new game adds its own here."""

from bot.cogs.base import Cog
from bot.cogs.help import Help
from bot.cogs.lbf import LittleBigFish
from bot.cogs.lobbies import Lobbies
from bot.cogs.managing import Managing
from bot.cogs.monster import GoMonster
from bot.cogs.opening import Opening
from bot.cogs.peace import Peace
from bot.cogs.playing import Playing
from bot.cogs.practising import Practising
from bot.cogs.preferences import Preferences
from bot.cogs.records import Records
from bot.cogs.watching import Watching

COGS: tuple[type[Cog], ...] = (
    *(LittleBigFish, GoMonster),
    *(Opening, Lobbies, Playing, Managing, Practising, Help, Records, Preferences, Peace, Watching),
)

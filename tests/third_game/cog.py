"""The command of Stones. Its descriptions are looked up as it is imported, so the catalogue must have them by then."""

from discord import Interaction, app_commands

from bot.cogs.base import Someone, command, translatable
from bot.cogs.starting import LEVEL_CHOICES, GameCog, requested


class Stones(GameCog):
    """`/stones start`."""

    stones = app_commands.Group(name="stones", description=translatable("command.stones"))

    @command(stones)
    @app_commands.choices(computer=LEVEL_CHOICES)
    async def start(self, interaction: Interaction, opponent: Someone | None = None, computer: str | None = None):
        await self.start_match(interaction, opponent, requested(interaction, "stones", computer, None, False))

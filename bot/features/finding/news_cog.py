"""What the `/play` panel says of its server, and the list of Tables."""

from functools import partial

from discord import Interaction

from bot.cogs.base import Cog, Services, button
from bot.display import access
from bot.display.messages import replace_private, send_private
from bot.display.play_panels import News
from bot.features.finding import screens, store
from bot.features.finding.buttons import Find
from bot.features.finding.waiting import Waiting
from bot.matches.kinds import LogKind, Status
from bot.matches.match import Match
from bot.matches.scene import public
from bot.ui.routes import Route

RESULTS_SHOWN = 3


class PanelNews(Cog):
    """How many wait and play, and the latest results."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._waiting = Waiting(self.matches, self.display.looks)
        self.display.play_panels.sources.append(self._news)
        self.matches.listeners.append(self._saved)

    def _saved(self, match: Match) -> None:
        change = match.change
        someone_left = any(row.kind == LogKind.LEAVE for row in change.entries)
        if (change.began or change.ended or someone_left or match.status == Status.OPEN) and match.place.is_rated:
            self.display.play_panels.note_news(match.place.guild_id)

    async def _news(self, guild_id: int) -> News:
        waiting = await self._waiting.counts(guild_id)
        playing = await store.count_playing(self.db, guild_id)
        finished = await self.matches.finished(guild_id, 0, RESULTS_SHOWN, with_position=False)
        return partial(screens.news, waiting, playing, [public(match) for match in finished])

    @button(Find.TABLES)
    async def tables(self, interaction: Interaction, route: Route) -> None:
        """The panel's own button names no page."""
        member = access.member_of(interaction)
        playing = await self.matches.on_server(member.guild.id, Status.PLAYING)
        placed = [match for match in reversed(playing) if not match.place.thread_wait]
        visible = [public(match) for match in placed if await access.can_see_table(self.db, member, match.place)]
        page = route.optional(int)
        screen = screens.tables(visible, page or 0, self.look(interaction))
        await (send_private if page is None else replace_private)(interaction, screen)

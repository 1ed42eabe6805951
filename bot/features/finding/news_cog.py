"""The news at the foot of the `/play` panel, and the list behind its Tables button."""

from functools import partial

import discord
from discord import Interaction

from bot.cogs.base import Cog, button
from bot.delivery import visibility
from bot.delivery.play_panels import News
from bot.feature import Feature
from bot.features.finding import screens, store
from bot.features.finding.buttons import FindAction
from bot.features.finding.lines import Lines
from bot.features.finding.waiting import Waiting
from bot.gateway import access
from bot.gateway.messages import replace_private, send_private
from bot.matches.model.kinds import LogKind, Status
from bot.matches.model.match import Match
from bot.matches.model.scene import PublicMatch, public
from bot.services import Services
from bot.ui.routes import Route

RESULTS_SHOWN = 3
RESULTS_SEARCHED = 12
"""More are searched than shown, since some may be from channels that the panel's readers cannot see."""


class PanelNews(Cog, Feature):
    """Shows on each `/play` panel how many people wait and play, and the latest results."""

    def __init__(self, services: Services, lines: Lines) -> None:
        super().__init__(services)
        self._lines = lines

    def match_saved(self, match: Match) -> None:
        change = match.change
        someone_left = any(row.kind == LogKind.LEAVE for row in change.entries)
        is_news = change.began or change.ended or someone_left or match.status == Status.OPEN
        if is_news and match.place.in_server_channel:
            self.delivery.play_panels.note_news(match.place.guild_id)

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    async def permissions_changed(self, changed: discord.abc.GuildChannel | discord.Role, *_: object) -> None:
        self.delivery.play_panels.note_news(changed.guild.id)
        self.scheduler.spawn(self._lines.redraw(changed.guild.id))

    async def play_panel_news(self, guild: discord.Guild, channel_ids: set[int]) -> dict[int, News]:
        waiting = await Waiting(self.services).counts(guild.id)
        playing = await store.count_playing(self.db, guild.id)
        return {each: partial(screens.news, waiting, playing, await self._results(guild, each)) for each in channel_ids}

    async def _results(self, guild: discord.Guild, channel_id: int) -> list[PublicMatch]:
        """Return the latest games that all of a channel's readers can see."""
        for searched in (RESULTS_SHOWN, RESULTS_SEARCHED):
            latest = await self.matches.finished(guild.id, 0, searched)
            shown = [match for match in latest if await visibility.readers_see(self.db, guild, channel_id, match.place)]
            if len(shown) == len(latest):
                break
        return [public(match) for match in shown[:RESULTS_SHOWN]]

    @button(FindAction.TABLES)
    async def tables(self, interaction: Interaction, route: Route) -> None:
        """List the games in play. The panel's own button names no page, and gets a new private message."""
        member = access.member_of(interaction)
        playing = await self.matches.on_server(member.guild.id, Status.PLAYING)
        placed = [match for match in reversed(playing) if not match.place.thread_wait]
        visible = [public(match) for match in await visibility.shown_to_caller(self.db, interaction, placed)]
        page = route.optional(int)
        screen = screens.tables(visible, page or 0, self.options_for(interaction))
        await (send_private if page is None else replace_private)(interaction, screen)

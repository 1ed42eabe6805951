"""Private panels, which are the only messages that ever show a hand.

A hand goes in a new ephemeral message, or over one that is ephemeral already, and never after a public defer.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache
from discord import Interaction

from bot.delivery.part import Common, Part
from bot.delivery.styles import Send
from bot.gateway import messages
from bot.gateway.failures import FAILURES, Failure, failure_kind
from bot.gateway.messages import TOKENS_KEPT, Arguments
from bot.gateway.tokens import Token
from bot.matches.model.match import Match
from bot.matches.model.scene import scene
from bot.runtime.refusal import Refusal
from bot.store import matches as store
from bot.store.errors import StoreError
from bot.store.matches import NO_SERVER
from bot.ui.screen import Button
from bot.ui.table.table import NO_OVERLAY, Overlay

PAUSE_BEFORE_EXPIRY_SECONDS = 30
PAUSES_AT_ONCE = 8
"""Drawing hundreds of panels together would stall the event loop, and with it every write."""


@dataclass(slots=True, eq=False)
class _Panel:
    match_id: str
    user_id: int
    locale: str
    guild_id: int
    token: Token
    version: int
    """The version that it shows, or is being edited to show. -1 if it must be drawn again, whatever the version."""
    onward: Button | None = None
    """The button to the person's next game. Only a remote panel, which is away from its table, has one."""
    message_id: int | None = None


class Panels(Part):
    """Keeps each open panel up to date while its token lasts, and then marks it as paused."""

    def __init__(self, common: Common, on_seen: Callable[[Match], None]) -> None:
        super().__init__(common)
        self._updating = common.scheduler.job("A panel of match {}", self._update)
        self._pausing = common.scheduler.job("Pausing a panel", self._pause, at_once=PAUSES_AT_ONCE)
        self._open: dict[str, dict[int, _Panel]] = {}
        """The open panels by match, the least recently tapped first, and then by user."""
        self._on_seen = on_seen
        """Called with a match when the player on turn has just been shown their panel."""
        self._last_private: LRUCache[int, str] = LRUCache(5000)
        """By user, the private match that the database has as the last one they viewed."""

    async def show(
        self, interaction: Interaction, match: Match, selection: str = "", overlay: Overlay = NO_OVERLAY
    ) -> None:
        """Answer with the caller's panel: over the one that they tapped, or in place of their previous one."""
        now = self._clock()
        token = Token.of(interaction, now)
        guild_id = interaction.guild_id or NO_SERVER
        locale = str(interaction.locale)
        panel = _Panel(match.id, interaction.user.id, locale, guild_id, token, match.version, overlay.onward)
        over_tapped = messages.can_update_privately(interaction)

        async def reply(arguments: Arguments) -> None:
            if over_tapped:
                await messages.update_tapped(interaction, arguments)
                panel.message_id = interaction.message.id if interaction.message else None
            elif messages.is_thinking_privately(interaction):
                panel.message_id = await messages.send_deferred_reply(interaction, arguments)
            elif interaction.response.is_done():
                panel.token = await token.follow_up(**arguments, ephemeral=True)
                panel.message_id = panel.token.follow_up_id
            else:
                panel.message_id = (await interaction.response.send_message(**arguments, ephemeral=True)).message_id

        await self._send(panel, match, reply, selection, overlay)
        previous = self._remember(panel)
        if previous and (not over_tapped or previous.message_id not in (None, panel.message_id)):
            await previous.token.delete_if_possible(now)
        await self._update_if_overtaken(match, panel.user_id)
        if match.is_private and match.live and self._last_private.get(panel.user_id) != match.id:
            with suppress(StoreError):
                await store.note_viewed(self._db, panel.user_id, match.id)
                self._last_private[panel.user_id] = match.id

    async def _send(self, panel: _Panel, match: Match, send: Send[None], selection: str, overlay: Overlay) -> None:
        viewed = scene(match, match.seat_of(panel.user_id))
        if viewed.seat is None:
            viewed = viewed._replace(only_watching=True)
        options = self._styles.of_reader(panel.locale, panel.guild_id, panel.user_id)
        await self._styles.send_scene(viewed, options, send, selection, overlay)
        if viewed.is_choosing:
            self._on_seen(match)

    def _remember(self, panel: _Panel) -> _Panel | None:
        """Keep the panel, and return the one that it replaces. If there are too many, pause the oldest match's."""
        if previous := self._panel_of(panel.match_id, panel.user_id):
            self._forget(previous)
        self._open[panel.match_id] = self._open.pop(panel.match_id, {}) | {panel.user_id: panel}
        self._pausing.start(panel, at=panel.token.expires - PAUSE_BEFORE_EXPIRY_SECONDS)
        if len(self._open) > TOKENS_KEPT:
            for oldest in self._open.pop(next(iter(self._open))).values():
                self._pausing.start(oldest)
        return previous

    def stop_updating(self, interaction: Interaction, match_id: str | None = None) -> None:
        """Stop updating the tapped message as a panel of this match, or with None of any match."""
        for each in [match_id] if match_id else list(self._open):
            panel = self._panel_of(each, interaction.user.id)
            if panel and interaction.message and panel.message_id == interaction.message.id:
                self._forget(panel)

    def behind(self, match: Match) -> list[int]:
        """Return the users whose panels show an older version of the match."""
        return [panel.user_id for panel in self._open.get(match.id, {}).values() if panel.version < match.version]

    def mark_outdated(self, match: Match) -> None:
        for panel in self._open.get(match.id, {}).values():
            panel.version = -1

    async def delete_for_user(self, user_id: int) -> None:
        for panel in self._all():
            if panel.user_id == user_id:
                self._forget(panel)
                await panel.token.delete_if_possible(self._clock())

    async def refresh(self, match: Match) -> None:
        await asyncio.gather(*(self._updating.run(match.id, user_id) for user_id in self.behind(match)))

    async def redraw(self, guild_id: int | None, user_id: int | None = None) -> None:
        """Redraw the open panels, of one server, one person or all, after a change of language or style."""
        for panel in self._all():
            if guild_id in (None, panel.guild_id) and user_id in (None, panel.user_id):
                await self._updating.run(panel.match_id, panel.user_id)

    def _panel_of(self, match_id: str, user_id: int) -> _Panel | None:
        return self._open.get(match_id, {}).get(user_id)

    def _all(self) -> list[_Panel]:
        return [panel for panels in self._open.values() for panel in panels.values()]

    async def _update(self, match_id: str, user_id: int) -> None:
        with suppress(Refusal):  # The match is erased, or damaged.
            match = await self._matches.get_to_draw(match_id)
            if panel := self._panel_of(match_id, user_id):
                panel.version = match.version
                is_allowed = not panel.onward or await self._may_update_remote(panel, match)
                if not is_allowed or not await self._edit(panel, match, NO_OVERLAY):
                    self._forget(panel)
                await self._update_if_overtaken(match, user_id)

    async def _update_if_overtaken(self, match: Match, user_id: int) -> None:
        """Edit the panel again if the match changed while it was being sent, since requests land in any order."""
        with suppress(StoreError):
            if not await self._matches.is_current(match):
                await self._updating.run(match.id, user_id)

    async def _may_update_remote(self, panel: _Panel, match: Match) -> bool:
        """Return whether a remote panel may be edited. While the features decide, a tap may replace the panel."""
        is_allowed = any([await feature.may_update_remote_panel(match, panel.user_id) for feature in self._features])
        return is_allowed and self._panel_of(match.id, panel.user_id) is panel

    async def _edit(self, panel: _Panel, match: Match, overlay: Overlay) -> bool:
        """Edit the panel, or return False if its token is of no more use. An outage is raised, to be retried."""
        if panel.token.expires <= self._clock():
            return False
        overlay = overlay._replace(onward=panel.onward)
        try:
            await self._send(panel, match, lambda arguments: panel.token.edit(**arguments), "", overlay)
        except FAILURES as error:
            if failure_kind(error) == Failure.OUTAGE:
                raise
            return False
        return True

    def _forget(self, panel: _Panel) -> None:
        self._pausing.cancel(panel)
        if self._panel_of(panel.match_id, panel.user_id) is panel:
            del self._open[panel.match_id][panel.user_id]
            if not self._open[panel.match_id]:
                del self._open[panel.match_id]

    async def pause_all(self) -> None:
        """Pause every panel before the bot stops, since their tokens will be lost."""
        await asyncio.gather(*map(self._pause, self._all()))

    async def _pause(self, panel: _Panel) -> None:
        """Mark a panel as paused. A remote one is left as it is, since its user may have lost access to the game."""
        self._forget(panel)
        with suppress(Refusal, StoreError, *FAILURES):
            match = await self._matches.get(panel.match_id)
            tapped_meanwhile = self._panel_of(match.id, panel.user_id) is not None
            if match.playing and not tapped_meanwhile and not panel.onward:
                await self._edit(panel, match, Overlay(paused=True))

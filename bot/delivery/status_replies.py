"""Private replies that say where someone's game will be, and are edited as that becomes known.

Their tokens are in memory only, so after a restart only the match's pings say where it is.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from cachetools import LRUCache
from discord import Interaction

from bot.delivery.part import Common, Part
from bot.gateway.failures import suppress_permanent_failure
from bot.gateway.messages import TOKENS_KEPT, message, replace_private
from bot.gateway.tokens import Token
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.ui.menus import match_menus
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen

REPLIES_KEPT_PER_KEY = 8
"""If someone taps again and again, only their latest replies are kept up to date."""


@dataclass(slots=True, eq=False)
class _Reply:
    """A private message, with what it shows and what it should show."""

    token: Token
    options: RenderOptions
    wanted: Screen
    shown: Screen | None = None
    is_on_its_way: bool = True
    """Whether the reply itself is in flight. No edit is sent meanwhile, so that they arrive in order."""


class StatusReplies(Part):
    """Keeps each reply under a key for what it is about: a match's id, or anything that a feature chooses."""

    def __init__(self, common: Common) -> None:
        super().__init__(common)
        self._editing = common.scheduler.job("Updating a private reply", self._edit)
        self._replies: LRUCache[Hashable, list[_Reply]] = LRUCache(2 * TOKENS_KEPT)
        common.matches.listeners.append(self._saved)

    async def answer(self, interaction: Interaction, key: Hashable, screen: Screen) -> None:
        """Reply privately, over the tapped message if that is private."""
        reply = _Reply(Token.of(interaction, self._clock()), self._styles.private(interaction), screen)
        self._keep(key, [reply])
        try:
            reply.token.follow_up_id = await replace_private(interaction, screen)
            reply.shown = screen
        finally:
            reply.is_on_its_way = False
        await self._editing.run(reply)

    async def point_to(self, interaction: Interaction, match: Match) -> None:
        """Reply privately with where the match is, and update the reply until it has its thread."""
        screen = match_menus.game_location(public(match), self._styles.private(interaction), interaction.user.id)
        await self.answer(interaction, match.id, screen)

    def conclude(self, key: Hashable, draw: Callable[[RenderOptions], Screen]) -> None:
        """Edit the replies about `key` one last time."""
        for reply in self._replies.pop(key, []):
            self._show(reply, draw(reply.options))

    def move_to_match(self, key: Hashable, match: Match) -> None:
        """Make the replies about `key` say where this match is, and update them until it has its thread."""
        replies = self._replies.pop(key, [])
        if replies and match.live and match.place.thread_wait:
            self._keep(match.id, replies)
        for reply in replies:
            self._show(reply, match_menus.game_location(public(match), reply.options, reply.token.interaction.user.id))

    def _saved(self, match: Match) -> None:
        if match.id in self._replies:
            self.move_to_match(match.id, match)

    def _keep(self, key: Hashable, replies: list[_Reply]) -> None:
        self._replies[key] = [*self._replies.get(key, ()), *replies][-REPLIES_KEPT_PER_KEY:]

    def _show(self, reply: _Reply, screen: Screen) -> None:
        reply.wanted = screen
        self._editing.start(reply)

    async def _edit(self, reply: _Reply) -> None:
        screen = reply.wanted
        if screen != reply.shown and not reply.is_on_its_way and not reply.token.is_dead(self._clock()):
            with suppress_permanent_failure():
                await reply.token.edit(**message(screen))
                reply.shown = screen

"""Private panels: the only way that a hand is ever sent.

A hand goes in a new ephemeral message, or over one that is ephemeral already, and never after a defer.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from discord import Interaction

from bot.display.looks import Looks
from bot.display.messages import FAILURES, TOKEN_SECONDS, TOKENS_KEPT, for_later, is_private, message
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.scene import scene
from bot.matches.service import Matches
from bot.recent import Recent
from bot.store.errors import StoreError
from bot.ui import table
from bot.ui.screen import Screen


@dataclass(slots=True)
class _Panel:
    interaction: Interaction
    expires: float
    version: int


class Panels:
    """Tokens are secrets that last minutes, so they are kept in memory only. A forgotten panel just stops updating."""

    def __init__(self, matches: Matches, looks: Looks) -> None:
        self._matches = matches
        self._looks = looks
        self._open: Recent[str, dict[int, _Panel]] = Recent(TOKENS_KEPT)

    def _draw(self, interaction: Interaction, match: Match, focus: str = "") -> Screen:
        return table.draw(scene(match, match.seat_of(interaction.user.id)), self._looks.private(interaction), focus)

    async def show(self, interaction: Interaction, match: Match, focus: str = "") -> None:
        """Answer with the caller's panel: over the one that they tapped, or in place of their previous one."""
        arguments, tapped = message(self._draw(interaction, match, focus)), is_private(interaction)
        if tapped:
            await interaction.response.edit_message(**arguments)
        else:
            await interaction.response.send_message(**arguments, ephemeral=True)
        panels = self._open[match.id] = self._open.get(match.id, {})
        previous = panels.get(interaction.user.id)
        expires = self._matches.clock() + TOKEN_SECONDS
        panels[interaction.user.id] = _Panel(for_later(interaction), expires, match.version)
        if previous and not tapped and previous.expires > self._matches.clock():
            with suppress(*FAILURES):
                await previous.interaction.delete_original_response()
        await self._keep_up(match, interaction.user.id, drawn=True)

    def watching(self, match: Match) -> set[int]:
        now = self._matches.clock()
        return {user_id for user_id, panel in self._open.get(match.id, {}).items() if panel.expires > now}

    def behind(self, match: Match) -> list[int]:
        return [user_id for user_id, panel in self._open.get(match.id, {}).items() if panel.version < match.version]

    async def refresh(self, match: Match) -> None:
        await asyncio.gather(*(self._keep_up(match, user_id, drawn=False) for user_id in self.behind(match)))

    async def _keep_up(self, match: Match, user_id: int, drawn: bool) -> None:
        """Edit the panel until an edit ends with what it drew still current."""
        panels = self._open.get(match.id, {})
        with suppress(Refusal, StoreError):
            while panel := panels.get(user_id):
                if not await self._matches.is_current(match):
                    match = await self._matches.get(match.id)
                elif drawn:
                    return
                drawn, panel.version = True, match.version
                if not await self._edit(panel, match) and panels.get(user_id) is panel:
                    del panels[user_id]

    async def _edit(self, panel: _Panel, match: Match) -> bool:
        if panel.expires > self._matches.clock():
            with suppress(*FAILURES):
                await panel.interaction.edit_original_response(**message(self._draw(panel.interaction, match)))
                return True
        return False

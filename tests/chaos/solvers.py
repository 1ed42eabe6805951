"""People who solve the day's puzzles, on a server that announces them."""

import asyncio
import time
from collections import Counter
from datetime import date
from functools import cache
from random import Random

from bot.features.training.tries import day_of
from bot.ui.routes import Route
from rules_engine import puzzles
from tests.chaos.events import button_of
from tests.chaos.party import Party
from tests.chaos.witness import Witness, routes_of
from tests.loopback import Channel, Discord, Message

MAX_TRIES = 8
"""The bot keeps only a person's last ten, and the audit needs every match that was shown."""


@cache
def _solution(game: str, day: date) -> list[str]:
    return puzzles.solution(puzzles.daily(game, day))


class Solver(Party):
    """One person after another. Each tries one puzzle until it is solved, and may share that."""

    def __init__(
        self, discord: Discord, channel: Channel, witness: Witness, rng: Random, figures: Counter[str], game: str
    ) -> None:
        super().__init__(discord, channel, witness, rng, figures, names=[])
        self._game = game
        self._has_switched_on = False
        self._next_person()

    def _next_person(self) -> None:
        self._user = self._discord.add_user(f"Solver {len(self._discord.users)}")
        self._panel: Message | None = None
        self._tries = 0
        self._past.clear()

    async def step(self, clumsy: float = 0.15) -> None:
        self._clumsy = clumsy
        await asyncio.sleep(0.3)
        if self.finishing:
            return
        if not self._has_switched_on:
            await self._switch_the_announcement_on()
        elif self._tries > MAX_TRIES:
            self._next_person()
        elif not self._panel or self._panel.deleted or not routes_of(self._panel) or self._rng.random() < 0.05:
            self._tries += 1
            self._panel = await self._result(self._discord.command(self._user, self.channel, "puzzle", game=self._game))
        else:
            await self._go_on(self._panel)

    async def _switch_the_announcement_on(self) -> None:
        settings = await self._result(self._discord.command(self._user, self.channel, "settings"))
        answer = await self._choose(self._user, settings, "daily", "1")
        self._has_switched_on = bool(answer and f"<#{self.channel.id}>" in answer.text)

    async def _go_on(self, panel: Message) -> None:
        luck = self._rng.random()
        if button_of(panel, "share_puzzle"):
            if luck < 0.7 and await self._press(self._user, panel, "share_puzzle"):
                self._figures["puzzles: taps on Share"] += 1
            self._next_person()
        elif button_of(panel, "retry_puzzle"):
            self._tries += 1
            await self._press(self._user, panel, "retry_puzzle")
        elif luck < 0.1:
            await self._press(self._user, panel, "puzzle_hint")
        elif luck < 0.25 or not await self._play_the_solution(panel):
            await self._play(self._user, panel)

    async def _play_the_solution(self, panel: Message) -> bool:
        """Its next move, as if a piece had been selected. After a wrong move that is most often refused."""
        shown = routes_of(panel)[0]
        moves = _solution(self._game, day_of(time.time()))[shown.revision :]
        if moves:
            await self._click(self._user, panel, Route("play", shown.match_id, shown.revision, moves[0]))
        return bool(moves)

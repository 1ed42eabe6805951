"""People who enter arenas and leagues, and one who holds them, one after another."""

import re
import time

from bot.ui.routes import decode
from tests.chaos.events import button_of, is_an_arena, live_messages, plain
from tests.chaos.seekers import TIME_IN_THE_BANK, Seeker
from tests.loopback import Message

LOOKS_EVERY = 3
"""Seconds, on average, between a person's looks at the events' messages."""
LEAGUE_SIZE = 4
_ENTERED = re.compile(r"(\d+) in:")


class Entrant(Seeker):
    """They get their games from events, and not from Find. Now and then they leave one."""

    _next_check = 0.0

    def _tables(self) -> list[Message]:
        """An arena's game comes before a league's."""
        return sorted(super()._tables(), key=lambda table: not TIME_IN_THE_BANK.search(table.text))

    async def _between_turns(self, tables: list[Message]) -> None:
        for table in filter(self._attends, tables):
            if self._user.name in table.text and self._rng.random() < 0.05:
                await self._press(self._user, table, "here")
        if time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + self._rng.uniform(0, 2 * LOOKS_EVERY)
            await self._check(live_messages(self.channel))

    async def _fidget(self, table: Message) -> None:
        """They often resign in an arena, so that it pairs again and reuses its tables between the kills."""
        if not TIME_IN_THE_BANK.search(table.text) or self._rng.random() < 0.3:
            await super()._fidget(table)
        elif (menu := await self._press(self._user, table, "more")) and await self._press(self._user, menu, "resign"):
            await self._press(self._user, menu, "confirm_resign")

    async def _check(self, events: list[Message]) -> None:
        for message in events:
            if self._wants_to_leave(message):
                await self._tap(await self._tap(message, "event_leave"), "event_confirm_leave")
            elif self._wants_to_join(message):
                await self._tap(message, "event_join")

    def _wants_to_leave(self, message: Message) -> bool:
        """An arena would go on pairing them. Most of these taps meet the limit on how often a person may tap."""
        if self.finishing:
            return is_an_arena(message) and self._rng.random() < 0.3
        return self._rng.random() < (0.02 if is_an_arena(message) else 0.005)

    def _wants_to_join(self, message: Message) -> bool:
        """A larger league would take its server over the limit on new threads."""
        if self.finishing:
            return False
        if button_of(message, "event_start"):
            return self._user.name not in message.text and (is_an_arena(message) or _entered(message) < LEAGUE_SIZE)
        return self._rng.random() < 0.2

    async def _tap(self, message: Message | None, action: str) -> Message | None:
        """Perhaps twice at once."""
        custom_id = button_of(message, action) if message else None
        if not custom_id:
            return None
        if self._rng.random() < 0.3:
            self._figures["double taps on an event's buttons"] += 1
            self._send(self._user, message, decode(custom_id))
        return await self._reply(self._send(self._user, message, decode(custom_id)))


class Organiser(Entrant):
    """They keep an arena and a league going. In the end, they cancel whichever has no game left to play."""

    async def _check(self, events: list[Message]) -> None:
        for message in events:
            if self.finishing and (button_of(message, "event_start") or "0 in · 0 games on" in plain(message)):
                await self._cancel(message)
            elif _entered(message) >= LEAGUE_SIZE:
                await self._tap(message, "event_start")
        if not self.finishing and not any(map(is_an_arena, events)):
            await self._open("event arena", minutes=10)
        if not self.finishing and all(map(is_an_arena, events)):
            await self._open("event league", days=self._rng.choice([3, 21]))

    async def _cancel(self, message: Message) -> None:
        """A message offers Start now for some seconds after the start, so the confirmation has the last word."""
        seemed_unstarted = button_of(message, "event_start")
        question = await self._tap(message, "event_cancel")
        if question and not (seemed_unstarted and "Games in progress stop" in question.text):
            await self._tap(question, "event_confirm_cancel")

    async def _open(self, command: str, **length: int) -> None:
        name = f"Cup {self._discord.new_id()}"
        options = {"game": self._rng.choice(["lbf", "monster"]), "name": name, "starts_in": 2, **length}
        await self._reply(self._discord.command(self._user, self.channel, command, **options))


def _entered(message: Message) -> int:
    """0 once it has started."""
    found = _ENTERED.search(plain(message))
    return int(found[1]) if found else 0

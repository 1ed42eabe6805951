"""Players who time their own turns in a fast game of Little Big Fish, to hold against the bot's clocks."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.matches.model.clock import PACES
from bot.matches.model.kinds import Pace
from tests.loopback import Message, Process, User, until
from tests.loopback.stopwatch import Stopwatch
from tests.process.room import Room, awaits_a_person, stored

THINKING = 0.5
"""Seconds before each tap."""
_FAST = PACES[Pace.FAST]
_SEAT = "SELECT seat FROM seats JOIN players ON players.id = player WHERE user_id = {}"


class Timing:
    """A player has the time from when Discord shows them their buttons until they tap one.

    Make it before the game begins.
    """

    def __init__(self, room: Room, bot: Process) -> None:
        self.table: Message | None = None
        self.errors: dict[User, list[float]] = defaultdict(list)
        """After each of a player's turns, how many more seconds their clock has lost than they have had."""
        self._room = room
        self._bot = bot
        self.taps: Counter[User] = Counter()
        self._had: Counter[User] = Counter()
        self._buttons: list[str] = []
        self._shown_at = 0.0
        self._starved = 0.0
        self._start_stopwatch()
        room.discord.watchers.append(self._saw)

    def _saw(self, message: Message) -> None:
        if awaits_a_person(message) and (message is not self.table or message.buttons != self._buttons):
            self.table = message
            self._buttons = message.buttons
            self._shown_at = time.monotonic()

    def _start_stopwatch(self) -> None:
        self._stopwatch = Stopwatch(self._bot.pid)
        self._stopwatch_began = time.monotonic()

    def _stop_stopwatch(self) -> None:
        self._starved += time.monotonic() - self._stopwatch_began - self._stopwatch.seconds

    def _note_time_had(self) -> None:
        self._had[self._room.mover(self.table)] += time.monotonic() - self._shown_at

    @asynccontextmanager
    async def interruption(self) -> AsyncIterator[None]:
        """After some thought, no tap is possible for as long as the block lasts."""
        await asyncio.sleep(2 * THINKING)
        self._note_time_had()
        self._stop_stopwatch()
        began = time.monotonic()
        yield
        self._shown_at = self._shown_at if self._shown_at > began else time.monotonic()
        self._start_stopwatch()

    async def tap(self) -> None:
        """Think, tap, and wait to see what comes of it."""
        await until(lambda: self.table)
        await asyncio.sleep(THINKING)
        self._note_time_had()
        self.taps[self._room.mover(self.table)] += 1
        before = self._buttons
        self._room.tap(self.table)
        await until(lambda: self._buttons != before, 60)

    async def play(self, turns: int) -> None:
        await until(lambda: self.table)
        for _ in range(turns):
            player = self._room.mover(self.table)
            while self._room.mover(self.table) == player:
                await self.tap()
            self.errors[player].append(self._charged(player) - self._had[player])

    def _charged(self, player: User) -> float:
        """Of a player whose turn has just ended."""
        [(banks,)] = stored(self._bot, "SELECT banks FROM matches WHERE banks != ''")
        [(seat,)] = stored(self._bot, _SEAT.format(player.id))
        turns = len(self.errors[player]) + 1
        return _FAST.turn + turns * _FAST.gain - float(banks.split()[seat])

    def assert_fair(self, per_tap: float = math.inf) -> None:
        """Within a second a turn, and `per_tap`. Time that the bot has spent waiting for a core is allowed for."""
        self._stop_stopwatch()
        print({player.name: [round(error, 2) for error in errors] for player, errors in self.errors.items()})
        assert len(self.errors) == 2
        for player, errors in self.errors.items():
            assert abs(errors[-1]) <= min(len(errors), per_tap * self.taps[player]) + self._starved

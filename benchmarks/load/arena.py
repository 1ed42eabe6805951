"""An arena under Discord's limits, in real time: how long its players wait, and what other channels notice."""

import asyncio
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.load import report
from benchmarks.load.measures import fish_move
from benchmarks.load.rig import NO_SHAPES, Rig, buttons, milliseconds, rig
from benchmarks.load.seeding import ordinary, seed
from bot.features.events.arena import BREAK_SECONDS
from bot.features.events.event import LAST_GAMES_SECONDS
from bot.ui.routes import decode
from tests.loopback import Channel, Message, User, until

PEOPLE = 32
LATE_COMERS = 8
LEAVERS = 4
NO_SHOWS = 0.05
"""The chance that a player does not come to a game."""
MINUTES = 9
GAME_SECONDS = (30, 120)
"""Then a player resigns. Real games are longer, which would give the bot less to do."""
OTHER_MATCHES = 1000

_PLAYERS = "SELECT user_id FROM seats JOIN players ON players.id = player WHERE match_id = ? ORDER BY seat"


@dataclass
class Wait:
    """From when someone joined, or their game ended, until their next table was shown."""

    user: User
    last_opponent: User | None
    began: float
    ended: float = math.inf
    opponent: User | None = None
    """None if no other game came."""

    def others_free_from(self, waits: list["Wait"]) -> Iterator[float]:
        """For each other person who waited at the same time, and is not the last opponent, from when both did."""
        for other in waits:
            both_from = max(self.began, other.began)
            if other.user not in (self.user, self.last_opponent) and both_from < min(self.ended, other.ended):
                yield both_from


class _Evening:
    """The people of one arena. They play by its buttons, and work out their moves from the bot's database."""

    def __init__(self, bot: Rig, channel: Channel) -> None:
        self.waits: list[Wait] = []
        self.games = 0
        self.no_shows = 0
        self.left = 0
        self._bot = bot
        self._channel = channel
        self._rng = Random(1)
        self._waiting: dict[User, Wait] = {}
        self._leaves_at: dict[User, float] = {}
        self._seen: set[str] = set()
        self._tasks = asyncio.TaskGroup()
        self._closes_at = math.inf
        """When the last game may start."""
        bot.discord.watchers.append(self._saw)

    async def hold(self) -> None:
        discord = self._bot.discord
        host = discord.add_user("Host")
        self._message = await discord.command(host, self._channel, "event arena", game="lbf", minutes=MINUTES).reply()
        people = [discord.add_user(f"Guest {number}") for number in range(PEOPLE)]
        for user in people[LATE_COMERS:]:
            await self._bot.tap(user, self._message, "event_join")
        async with self._tasks:
            pairs_for = MINUTES * 60 - LAST_GAMES_SECONDS
            self._closes_at = time.monotonic() + pairs_for
            self._leaves_at = {
                user: self._closes_at - self._rng.uniform(0.3, 1) * pairs_for for user in people[-LEAVERS:]
            }
            for user in people[LATE_COMERS:]:
                self._begin_wait(user, None)
            await self._bot.tap(host, self._message, "event_start")
            for user in people[:LATE_COMERS]:
                self._tasks.create_task(self._join(user, None, after=self._rng.uniform(0, pairs_for / 2)))
            await until(lambda: "It is over" in self._message.text, 2 * MINUTES * 60)

    def _begin_wait(self, user: User, last_opponent: User | None) -> None:
        """It counts until the last game may start, unless one comes."""
        if time.monotonic() < self._closes_at:
            self._waiting[user] = Wait(user, last_opponent, time.monotonic(), self._closes_at)
            self.waits.append(self._waiting[user])

    async def _join(self, user: User, last_opponent: User | None, after: float) -> None:
        await asyncio.sleep(after)
        if buttons(self._message, "event_join"):
            self._begin_wait(user, last_opponent)
            await self._bot.tap(user, self._message, "event_join")

    def _saw(self, table: Message) -> None:
        if table.channel.parent is not self._channel or table.viewer or not buttons(table, "more"):
            return
        match_id = decode(buttons(table, "more")[0]).match_id
        if match_id in self._seen:
            return
        self._seen.add(match_id)
        first, second = [self._bot.discord.users[row[0]] for row in self._bot.db.execute(_PLAYERS, (match_id,))]
        for user, opponent in [(first, second), (second, first)]:
            wait = self._waiting.pop(user)
            wait.ended = time.monotonic()
            wait.opponent = opponent
        self._tasks.create_task(self._game(match_id, table, first, second))

    async def _game(self, match_id: str, table: Message, first: User, second: User) -> None:
        self.games += 1
        absent = {user for user in (first, second) if self._rng.random() < NO_SHOWS}
        self.no_shows += len(absent)
        leaving = {user for user in (first, second) if time.monotonic() > self._leaves_at.get(user, math.inf)}
        for user in leaving:
            self.left += 1
            await self._bot.tap(user, self._message, "event_leave")
        if first in absent and second not in absent:
            await self._bot.tap(second, table, "here")
        await self._play(table, absent)
        sql = "SELECT ended_at FROM matches WHERE id = ?"
        await until(lambda: self._bot.db.execute(sql, (match_id,)).fetchone()[0], 120)
        for user, opponent in [(first, second), (second, first)]:
            if user in absent - leaving:
                self._tasks.create_task(self._join(user, opponent, after=self._rng.uniform(10, 60)))
            elif user not in leaving:
                self._begin_wait(user, opponent)

    async def _play(self, table: Message, absent: set[User]) -> None:
        """Until the game ends, or it is the turn of someone who is absent."""
        thread = table.channel
        resigns_at = time.monotonic() + self._rng.uniform(*GAME_SECONDS)
        await asyncio.sleep(2)
        while move := self._bot.next_move(thread):
            user = self._bot.discord.users[move.user_id]
            table = thread.messages[move.table_id]
            if user in absent:
                return
            if time.monotonic() > resigns_at:
                menu = await self._bot.tap(user, table, "more")
                await self._bot.tap(user, await self._bot.tap(user, menu, "resign"), "confirm_resign")
                return
            await self._bot.discord.click(user, table, move.custom_id).reply()
            if self._bot.next_move(thread):
                await asyncio.sleep(self._rng.uniform(1, 3))


async def _response_times(rigs: list[Rig], meanwhile: asyncio.Task[None]) -> list[list[float]]:
    """Each gets a move in another channel twice a second, in turn, for as long as the arena starts games."""
    times: list[list[float]] = [[] for _ in rigs]
    ends_at = time.monotonic() + MINUTES * 60 - LAST_GAMES_SECONDS
    while time.monotonic() < ends_at and not meanwhile.done():
        for bot, found in zip(rigs, times, strict=True):
            await asyncio.sleep(0.25)
            found.append(milliseconds(await fish_move(bot)))
    return times


def _report_waits(waits: list[Wait]) -> None:
    """A wait that no game ended counts for as long as one could have."""
    between_games = [wait for wait in waits if wait.last_opponent]
    shared = [wait.ended - min(since) for wait in between_games if (since := list(wait.others_free_from(waits)))]
    whole = [wait.ended - wait.began for wait in between_games]
    first = [wait.ended - wait.began for wait in waits if not wait.last_opponent]
    kinds = {
        "between games, while another opponent is free": shared,
        "between games, in all": whole,
        "for a first game": first,
    }
    for name, seconds in kinds.items():
        report.row(
            f"Wait {name}", f"{len(seconds)} waits, longest {max(seconds):.1f} s", f"median {median(seconds):.1f} s"
        )
    repeats = [wait for wait in between_games if wait.opponent == wait.last_opponent]
    avoidable = [
        wait for wait in repeats if any(since + BREAK_SECONDS < wait.ended for since in wait.others_free_from(waits))
    ]
    report.row("Same opponent twice running, though another was free", f"{len(repeats)} in all", str(len(avoidable)))


async def run(folder: Path) -> None:
    database = folder / "other channels.db"
    await seed(database, ordinary(OTHER_MATCHES, OTHER_MATCHES))
    async with (
        rig(folder, OTHER_MATCHES, NO_SHAPES, database, rate_limits=True) as bot,
        rig(folder, OTHER_MATCHES, NO_SHAPES, database, rate_limits=True) as idle,
    ):
        evening = _Evening(bot, bot.spare[0])
        held = asyncio.create_task(evening.hold())
        busy_times, idle_times = await _response_times([bot, idle], held)
        await held
        limits = bot.discord.limits
        tables = len(bot.discord.threads)

    report.heading("Measure", "Figures", "Result")
    mishaps = f"{LATE_COMERS} came late, {evening.left} left, {evening.no_shows} no-shows"
    report.row(f"An arena of {PEOPLE}", mishaps, f"{evening.games} games at {tables} tables")
    _report_waits(evening.waits)
    report.row("Replies of 429", f"at most {limits.peak} requests in a second", str(limits.refused.total()))
    for name, percentile in [("Median", 50), ("95th percentile of", 95)]:
        busy, calm = [quantiles(times, n=100)[percentile - 1] for times in (busy_times, idle_times)]
        report.row(
            f"{name} response in other channels", f"{busy:.2f} ms against {calm:.2f} idle", f"{busy / calm:.2f} ×"
        )

"""Find: a crowd on one server under Discord's limits, and what one Find costs as more seeks are stored."""

import asyncio
import itertools
import math
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.load import report
from benchmarks.load.measures import unhurried
from benchmarks.load.rig import NO_SHAPES, Rig, buttons, milliseconds, player, rig
from benchmarks.load.seeding import FIRST_USER
from bot.features.finding import store
from bot.features.finding.buttons import Sought
from bot.matches.model.kinds import Pace
from bot.matches.model.values import Person, Place
from bot.runtime.time import DAY
from bot.store.database import Database
from rules_engine import GAMES
from tests.loopback import Channel, Interaction, Message, User

PACES = (Pace.FAST, Pace.LIVE, Pace.DAILY)
"""The paces that fit no other."""
SOUGHT = [Sought(game, pace) for game in GAMES for pace in PACES]
CROWD = 200
CROWD_CHANNELS = 3
ARRIVING_FOR = 10
WATCHED_FOR = 30
"""Seconds from the first tap."""

FEW_SEEKS = 500
MANY_SEEKS = 5000
SERVERS = math.ceil(MANY_SEEKS / len(SOUGHT))
"""Two who seek the same on one server would be paired, so each holds one seek for each game and pace."""
FIRST_SERVER = 6 * 10**17
FIRST_HOME = 7 * 10**17
"""Server number n has one channel, FIRST_HOME + n."""
MEASURED_SERVERS = 50
ROUNDS = 15


async def _seed(path: Path, seeks: int) -> None:
    """Each seek is of another person. They fill one server after another."""
    db = Database(path)
    await db.open()
    now = time.time()
    async with db.transaction() as transaction:
        for number in range(seeks):
            server, kind = divmod(number, len(SOUGHT))
            user = player(FIRST_USER + number)
            place = Place(FIRST_SERVER + server, FIRST_HOME + server)
            await store.add(transaction, store.Seek(0, Person(user.id, user.name), place, SOUGHT[kind], now, now + DAY))
    await db.close()


def _add_servers(bot: Rig) -> None:
    for number in range(SERVERS):
        channel = Channel(FIRST_HOME + number, FIRST_SERVER + number)
        bot.discord.channels[channel.id] = channel
        bot.discord.guilds[channel.guild_id] = [channel]


async def _panel(bot: Rig, channel: Channel) -> Message:
    return await bot.discord.command(bot.discord.add_user("Host"), channel, "play").reply()


def _tap(bot: Rig, user: User, message: Message, action: str, ending: str) -> Interaction:
    [custom_id] = [each for each in buttons(message, action) if each.endswith(ending)]
    return bot.discord.click(user, message, custom_id)


async def _arrive(bot: Rig, panels: list[Message], taps: list[Interaction]) -> None:
    """One of the crowd. Their taps are added to `taps`, answered or not."""
    user = bot.discord.add_user("Guest")
    sought = bot.rng.choice(SOUGHT)
    panel = bot.rng.choice(panels)
    await asyncio.sleep(bot.rng.uniform(0, ARRIVING_FOR))
    with suppress(TimeoutError):
        find = _tap(bot, user, panel, "find", sought.game)
        taps.append(find)
        seek = _tap(bot, user, await find.reply(), "seek", sought.pace)
        taps.append(seek)
        await seek.reply()


async def _crowd(folder: Path) -> None:
    database = folder / "no seeks.db"
    await _seed(database, 0)
    channels: list[Channel] = []

    def add_server(bot: Rig) -> None:
        guild_id = bot.discord.add_guild()
        channels.extend(bot.discord.add_channel(guild_id) for _ in range(CROWD_CHANNELS))

    async with rig(folder, 0, NO_SHAPES, database, rate_limits=True, prepare=add_server) as bot:
        panels = [await _panel(bot, channel) for channel in channels]
        taps: list[Interaction] = []
        await asyncio.gather(asyncio.sleep(WATCHED_FOR), *(_arrive(bot, panels, taps) for _ in range(CROWD)))
        [seated, matches] = bot.db.execute("SELECT count(*), count(DISTINCT match_id) FROM seats").fetchone()
        [waiting] = bot.db.execute("SELECT count(*) FROM seeks").fetchone()
        threads = len(bot.discord.threads)
        limits = bot.discord.limits

    times = [milliseconds(tap) for tap in taps if tap.answered_at is not None]  # Discord takes none after 3 s.
    figures = f"median {median(times):.1f} ms, slowest {max(times):.0f}"
    crowd = f"{CROWD} people tap Find and a pace in {ARRIVING_FOR} s"
    report.row(f"{crowd}: taps answered within 3 s", figures, f"{len(times)} of {2 * CROWD}")
    report.row("Replies of 429", f"at most {limits.peak} requests in a second", str(limits.refused.total()))
    report.row("People seated", f"in {matches} matches, with {waiting} left waiting", f"{seated} of {CROWD}")
    report.row(f"Threads after {WATCHED_FOR} s", "", f"{threads} of {matches}")


class _Finds:
    """Times Finds for Little Big Fish on one bot. Each that is paired is followed by one that waits in its stead."""

    def __init__(self, bot: Rig) -> None:
        self.bot = bot
        self.paired: list[float] = []
        self.waiting: list[float] = []
        self.processor_seconds = 0.0
        self._queues: Iterator[tuple[Message, str]] = iter(())
        self._told_at: dict[User, asyncio.Future[float]] = {}
        """For whoever is being timed: when their private reply names their opponent."""
        bot.discord.watchers.append(self._saw)

    async def prepare(self) -> None:
        """Post the panels, once the bot has tried every stored seek, as it does at its start."""
        used = -1.0
        while self.bot.processor_seconds() - used > 0.05:
            used = self.bot.processor_seconds()
            await asyncio.sleep(1)
        homes = [self.bot.discord.channels[FIRST_HOME + number] for number in range(MEASURED_SERVERS)]
        panels = [await _panel(self.bot, home) for home in homes]
        self._queues = ((panel, pace) for pace, panel in itertools.product(PACES, panels))

    def _saw(self, message: Message) -> None:
        if message.viewer in self._told_at and "Player" in message.text and not buttons(message, "seek"):
            self._told_at.pop(message.viewer).set_result(time.perf_counter())

    async def round(self) -> None:
        used = self.bot.processor_seconds()
        for panel, pace in itertools.islice(self._queues, MEASURED_SERVERS * len(PACES) // ROUNDS):
            self.paired.append(await self._find(panel, pace, is_paired=True))
            self.waiting.append(await self._find(panel, pace, is_paired=False))
        self.processor_seconds += self.bot.processor_seconds() - used

    async def _find(self, panel: Message, pace: str, is_paired: bool) -> float:
        """Milliseconds for both taps."""
        user = self.bot.discord.add_user("Guest")
        told_at: asyncio.Future[float] = asyncio.Future()
        if is_paired:
            self._told_at[user] = told_at
        async with unhurried(self.bot):
            find = _tap(self.bot, user, panel, "find", "lbf")
            seek = _tap(self.bot, user, await find.reply(), "seek", pace)
            reply = await seek.reply()
            if is_paired:
                return milliseconds(find) + 1000 * (await asyncio.wait_for(told_at, 10) - seek.sent_at)
        if not buttons(reply, "stop_seeking"):
            raise RuntimeError(f"A seeker was not left waiting: {reply.text}")
        return milliseconds(find) + milliseconds(seek)

    def require_seeks(self, count: int) -> None:
        [stored] = self.bot.db.execute("SELECT count(*) FROM seeks").fetchone()
        if stored != count:
            raise RuntimeError(f"There are {stored} seeks, and should be {count}.")


async def _cost(folder: Path) -> None:
    """The two bots take turns in short rounds. Both are on the same number of servers."""
    for seeks in (MANY_SEEKS, FEW_SEEKS):
        await _seed(folder / f"{seeks} seeks.db", seeks)
    async with (
        rig(folder, 0, NO_SHAPES, folder / f"{MANY_SEEKS} seeks.db", prepare=_add_servers) as large,
        rig(folder, 0, NO_SHAPES, folder / f"{FEW_SEEKS} seeks.db", prepare=_add_servers) as small,
    ):
        many, few = both = [_Finds(large), _Finds(small)]
        for finds in both:
            await finds.prepare()
        for finds in both * ROUNDS:
            await finds.round()
        many.require_seeks(MANY_SEEKS)
        few.require_seeks(FEW_SEEKS)

    _compare("a Find that is paired", median(many.paired), median(few.paired))
    _compare("a Find that waits", median(many.waiting), median(few.waiting))
    more, fewer = [1000 * each.processor_seconds / len(each.paired + each.waiting) for each in both]
    _compare("processor time per Find, with its thread and table", more, fewer)


def _compare(name: str, more: float, fewer: float) -> None:
    measure = f"{MANY_SEEKS:,} seeks against {FEW_SEEKS}: {name}"
    report.row(measure, f"{more:.2f} ms against {fewer:.2f}", f"{more / fewer:.2f} ×")


async def run(folder: Path) -> None:
    report.heading("Measure", "Figures", "Result")
    await _crowd(folder)
    await _cost(folder)

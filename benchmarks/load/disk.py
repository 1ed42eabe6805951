"""A slow disk: every flush takes 50 ms longer, while people play at a steady rate and the daily backup runs."""

import asyncio
import subprocess
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.load import report, seeding
from benchmarks.load.rig import NO_SHAPES, MoveRefused, Rig, buttons, milliseconds, rig
from bot.ui.routes import decode
from tests.loopback import Channel, Message, User

FLUSH_MS = 50
MOVES_A_SECOND = 30
GAMES_IN_PLAY = 120
_SLOW_PACE_FOR_HALF = "UPDATE matches SET pace = 'slow' WHERE ended_at IS NULL AND channel_id % 4 < 2"
"""At that pace every turn has a ping, which is deleted when its player moves."""


@dataclass
class Moves:
    """What came of the moves of one period."""

    made: int = 0
    saved: list[float] = field(default_factory=list)
    """Milliseconds to the reply, for each move that was answered in time and then found in the database."""

    def __str__(self) -> str:
        times = f", median reply {median(self.saved):.0f} ms, slowest {max(self.saved):.0f} ms" if self.saved else ""
        return f"{len(self.saved):,} of {self.made:,}{times}"


class Club:
    """People who play at a steady rate, however slowly the bot answers."""

    def __init__(self, bot: Rig) -> None:
        self._bot = bot
        self._idle = deque(channel for pair in zip(bot.fish, bot.monsters, strict=False) for channel in pair)
        """The channels with nothing in flight. Only those near the front are played in."""
        self.during_backup = Moves()
        self.otherwise = Moves()
        self.games_replaced = 0

    async def play(self, seconds: int) -> None:
        """Each second also has one game that ends, and one that starts."""
        began = time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            for number in range(seconds * MOVES_A_SECOND):
                await asyncio.sleep(began + number / MOVES_A_SECOND - time.perf_counter())
                tasks.create_task(self._move())
                if number % MOVES_A_SECOND == 0:
                    tasks.create_task(self._replace_game(self._idle.popleft()))

    async def _move(self) -> None:
        channel = self._idle.popleft()
        while not (move := self._bot.next_move(channel)):
            channel = self._idle.popleft()
        backing_up = any(self._bot.process.database.parent.glob("backups/*.partial"))
        moves = self.during_backup if backing_up else self.otherwise
        moves.made += 1
        try:
            click = await self._bot.move(channel)
        except (MoveRefused, TimeoutError):
            click = None
        before = decode(move.custom_id)
        [revision] = self._bot.db.execute("SELECT revision FROM matches WHERE id = ?", (before.match_id,)).fetchone()
        if click and revision > before.revision:
            moves.saved.append(milliseconds(click))
        self._idle.insert(GAMES_IN_PLAY, channel)

    async def _replace_game(self, channel: Channel) -> None:
        """One player resigns and challenges the other again. Both have new nicknames, which the bot stores."""
        seeded = seeding.numbered(channel.id - seeding.FIRST_CHANNEL)
        opener = User(seeded.first_user, "Opener")
        guest = User(seeded.first_user + 1, "Guest")
        discord = self._bot.discord
        try:
            question = await discord.command(opener, channel, "resign").reply()
            await self._tap(opener, question, "confirm_resign")
            table = await discord.command(opener, channel, f"{seeded.game} start", opponent=guest).reply()
            await self._tap(guest, table, "join")
            if seeded.game == "monster":
                await self._tap(opener, table, "start")
        except (MoveRefused, TimeoutError):
            return
        if self._bot.next_move(channel):
            self.games_replaced += 1
            self._idle.appendleft(channel)

    async def _tap(self, user: User, message: Message, action: str) -> None:
        if not (found := buttons(message, action)):
            raise MoveRefused(message.text)
        await self._bot.discord.click(user, message, found[0]).result()


def slow_disk(folder: Path, tally: Path) -> dict[str, str]:
    """The environment that gives a process a slow disk. It needs Linux and a C compiler."""
    library = folder / "slow_flush.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("slow_flush.c")], check=True)
    tally.touch()
    return {"LD_PRELOAD": str(library), "FLUSH_MS": str(FLUSH_MS), "FLUSH_TALLY": str(tally)}


def _slow_pace_for_half(bot: Rig) -> None:
    bot.db.execute(_SLOW_PACE_FOR_HALF)


async def run(folder: Path, live: int, finished: int, seconds: int) -> None:
    database = folder / "disk.db"
    tally = folder / "flushes"
    await seeding.seed(database, seeding.ordinary(live, finished))
    environment = slow_disk(folder, tally) | {"BACKUP_DAYS": "7"}
    async with rig(
        folder, live, NO_SHAPES, database, rate_limits=True, prepare=_slow_pace_for_half, environment=environment
    ) as bot:
        club = Club(bot)
        flushes_before = tally.stat().st_size
        await club.play(seconds)
        flushes = tally.stat().st_size - flushes_before
        if not flushes:
            raise RuntimeError("No flush was slowed: this system does not honour LD_PRELOAD.")
        requests = bot.discord.bot_requests
        pings = f"{requests['POST channels/*/messages']}, {requests['DELETE channels/*/messages/*']}"
        report.heading(f"Flushes of {FLUSH_MS} ms, database of {database.stat().st_size / 1e6:.0f} MB", "Figures")
        report.row("Moves saved while the daily backup runs", str(club.during_backup))
        report.row("Moves saved at other times", str(club.otherwise))
        report.row("Games ended and started again", f"{club.games_replaced} of {seconds}")
        report.row("Pings sent, and deleted", pings)
        report.row("Writes refused, of any kind", str(bot.process.output.count("too many writes are waiting")))
        report.row("Flushes", f"{flushes:,}")
    database.unlink()

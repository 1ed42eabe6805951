"""One process under test, with its own loopback Discord and people to click."""

import asyncio
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import rules_engine
from benchmarks.load import counting
from benchmarks.load.seeding import FIRST_CHANNEL, numbered
from bot.ui.routes import Action, decode
from tests.loopback import Channel, Discord, Interaction, Message, Process, User
from tests.loopback.process import until
from tests.loopback.things import COMPONENTS_V2, EPHEMERAL

SPARE_CHANNELS = 20
AT_ONCE = 32
_LIVE_MATCH = """SELECT id, revision, position, message_id FROM matches
    WHERE channel_id = ? AND ended_at IS NULL AND place_kind != 'private' AND think_at IS NULL"""
_USER_IN_SEAT = "SELECT user_id FROM seats JOIN players ON players.id = player WHERE match_id = ? AND seat = ?"


class Shapes(NamedTuple):
    """The components of two typical replies of the bot."""

    table: list[dict[str, Any]]
    """Of Little Big Fish."""
    panel: list[dict[str, Any]]
    """Of Go Monster!"""


NO_SHAPES = Shapes([], [])


class Move(NamedTuple):
    """A legal move, as the button that makes it and the person who may press it."""

    user_id: int
    table_id: int
    custom_id: str


class MoveRefused(RuntimeError):
    """The bot answered a legal move with a private sentence."""


def player(user_id: int) -> User:
    """With the name that the seeded database has for them."""
    return User(user_id, f"Player {user_id % 1_000_000}")


def buttons(message: Message, action: str) -> list[str]:
    return [custom_id for custom_id in message.buttons if decode(custom_id).action == action]


def milliseconds(interaction: Interaction) -> float:
    """From an interaction to its first response, which must have come."""
    assert interaction.answered_at is not None
    return 1000 * (interaction.answered_at - interaction.sent_at)


def _megabytes(pid: int) -> float:
    """/proc, where there is one, is cheaper than ps."""
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        kilobytes = status.read_text().partition("VmRSS:")[2].split()[0]
    else:
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)], text=True)
    return int(kilobytes) / 1024


class Rig:
    """Every click is a legal move, which the people work out from a database: the bot's own, or a peer's copy."""

    def __init__(self, discord: Discord, process: Process, db: sqlite3.Connection, shapes: Shapes) -> None:
        self.discord = discord
        self.process = process
        self.db = db
        self.rng = Random(1)
        self.fish: list[Channel] = []
        self.monsters: list[Channel] = []
        self.spare: list[Channel] = []
        """Channels with no match."""
        self.turns = 0
        """How many times the turn has been seen to pass."""
        self._shapes = shapes
        self._panels: dict[int, Message] = {}
        self._last_movers: dict[Channel, int] = {}

    def populate(self, live: int) -> None:
        """Give Discord the channel and the table of each seeded match."""
        for number in range(live + SPARE_CHANNELS):
            match = numbered(number)
            channel = Channel(match.channel_id, match.guild_id)
            self.discord.channels[channel.id] = channel
            self.discord.guilds.setdefault(channel.guild_id, []).append(channel)
            if number >= live:
                self.spare.append(channel)
                continue
            is_fish = match.game == "lbf"
            (self.fish if is_fish else self.monsters).append(channel)
            shape = self._with_own_buttons(self._shapes.table if is_fish else self._shapes.panel, channel)
            table = Message(match.table_id, channel, self.discord.bot, components=shape, flags=COMPONENTS_V2)
            channel.messages[table.id] = table

    def _with_own_buttons(self, shape: list[Any], channel: Channel) -> list[Any]:
        """The shape, with the id of the channel's match. A tap on another match's message costs the bot more."""
        [match_id, *_] = self.db.execute(_LIVE_MATCH, (channel.id,)).fetchone() or ["-"]
        return list(json.loads(re.sub(r'("custom_id": "\d):\w+:', rf"\1:{match_id}:", json.dumps(shape))))

    def next_move(self, channel: Channel) -> Move | None:
        """A move picked at random, or None if no person is to move there."""
        row = self.db.execute(_LIVE_MATCH, (channel.id,)).fetchone()
        if not row or None in row:
            return None
        match_id, revision, position, table_id = row
        state = rules_engine.parse(position)
        [user_id] = self.db.execute(_USER_IN_SEAT, (match_id, state.turn)).fetchone()
        return Move(user_id, table_id, f"1:{match_id}:{revision}:play:{self.rng.choice(state.moves())}")

    def _message_to_tap(self, channel: Channel, user: User, table_id: int) -> Message:
        """Go Monster! is played in a private panel, and Little Big Fish on its table."""
        if channel in self.spare or numbered(channel.id - FIRST_CHANNEL).game == "lbf":
            return channel.messages[table_id]
        if user.id not in self._panels:
            panel = {
                "components": self._with_own_buttons(self._shapes.panel, channel),
                "flags": COMPONENTS_V2 | EPHEMERAL,
            }
            self._panels[user.id] = self.discord.post(channel, panel, viewer=user)
        return self._panels[user.id]

    async def tap(self, user: User, message: Message, action: str) -> Message:
        """Tap the first button with that action, and return the reply."""
        return await self.discord.click(user, message, buttons(message, action)[0]).reply()

    async def move(self, channel: Channel) -> Interaction | None:
        """Make a move and wait for its reply. None if no person is to move there."""
        move = self.next_move(channel)
        if not move:
            return None
        if self._last_movers.get(channel, move.user_id) != move.user_id:
            self.turns += 1
        self._last_movers[channel] = move.user_id
        user = player(move.user_id)
        message = self._message_to_tap(channel, user, move.table_id)
        click = self.discord.click(user, message, move.custom_id)
        reply = await click.reply()
        if reply is not message:
            raise MoveRefused(f"A move was refused: {reply.text}")
        return click

    async def any_move(self, channels: list[Channel]) -> Interaction:
        """In a match picked at random. It is out of `channels` meanwhile, and for good once it is finished."""
        while True:
            channel = channels.pop(self.rng.randrange(len(channels)))
            if click := await self.move(channel):
                channels.append(channel)
                return click

    async def zoom(self) -> None:
        """A player picked at random asks for a picture, and waits for it."""
        move = None
        while move is None:
            channel = self.rng.choice(self.fish)
            move = self.next_move(channel)
        custom_id = str(decode(move.custom_id)._replace(action=Action.ZOOM, argument=""))
        reply = await self.discord.click(player(move.user_id), channel.messages[move.table_id], custom_id).reply()
        async with asyncio.timeout(30):
            while not reply.text:  # noqa: ASYNC110 (the loopback Discord has no event for an edit)
                await asyncio.sleep(0.01)
        if not reply.attachments:
            raise RuntimeError(f"Zoom gave no picture: {reply.text}")

    async def command(self, name: str, expected: str, **options: str) -> Interaction:
        """By a player picked at random. The reply must have `expected` in its text or its buttons."""
        channel = self.rng.choice(self.fish)
        user = player(numbered(channel.id - FIRST_CHANNEL).first_user)
        sent = self.discord.command(user, channel, name, **options)
        reply = await sent.reply()
        if expected not in " ".join([reply.text, *reply.buttons]):
            raise RuntimeError(f"/{name} had nothing to show: {reply.text}")
        return sent

    def requests(self) -> int:
        """How many the process has made, with either kind of token."""
        return self.discord.bot_requests.total() + self.discord.interaction_requests.total()

    async def quiet(self, seconds: float = 0.004) -> None:
        """Wait until the bot has made no request for this long."""
        while True:
            before = self.requests()
            await asyncio.sleep(seconds)
            if self.requests() == before:
                return

    async def flat_out(self, action: Callable[[], Awaitable[object]], count: int, at_once: int = AT_ONCE) -> float:
        """Actions a second."""
        each = count // at_once

        async def person() -> None:
            for _ in range(each):
                await action()

        began = time.perf_counter()
        await asyncio.gather(*(person() for _ in range(at_once)))
        return each * at_once / (time.perf_counter() - began)

    def megabytes(self) -> float:
        """The resident memory of the process, without its workers."""
        if not self.process.running:
            raise RuntimeError("The process has ended.")
        return _megabytes(self.process.pid)

    def workers_megabytes(self) -> float:
        return sum(map(_megabytes, self.process.children()))

    def processor_seconds(self) -> float:
        """Used so far by all the threads of the process. Without /proc, it is only as exact as ps makes it."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        if stat.exists():
            user_ticks, system_ticks = stat.read_text().rpartition(")")[2].split()[11:13]
            return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")
        used = subprocess.check_output(["ps", "-o", "time=", "-p", str(self.process.pid)], text=True)
        return sum(float(part) * 60.0**place for place, part in enumerate(reversed(used.split(":"))))

    async def counts(self) -> dict[str, int]:
        """Of a rig that is `counted`."""
        file = self.process.database.with_name(counting.FILE)
        file.unlink(missing_ok=True)
        self.process.signal(signal.SIGUSR1)
        await until(file.exists)
        counts: dict[str, int] = json.loads(file.read_text())
        return counts

    async def ready(self) -> None:
        await self.process.online()
        await asyncio.sleep(3)  # discord.py waits two seconds for more servers before it is ready.

    async def restart(self) -> None:
        await self.process.stop()
        self.discord.gateway.forget_sessions()
        self.process.start()
        await self.ready()


@asynccontextmanager
async def rig(
    folder: Path,
    live: int,
    shapes: Shapes,
    seeded: Path,
    *,
    peer: str = "",
    counted: bool = False,
    target: str = "bot.__main__:main",
    rate_limits: bool = False,
    prepare: Callable[[Rig], None] | None = None,
    environment: Mapping[str, str] | None = None,
) -> AsyncIterator[Rig]:
    """The bot, on a copy of the `seeded` database; or the `peer` of that name, whose people read the original.

    `prepare` is called before the process starts. Discord's `rate_limits` are off unless asked for, because a
    measure of the bot's own speed would otherwise be a measure of them. So is the daily backup, unless
    `environment` turns it on.
    """
    if peer:
        target = f"benchmarks.load.peers:{peer}"
    if counted:
        target = f"benchmarks.load.counting:{peer or 'bot'}"
    with tempfile.TemporaryDirectory(dir=folder) as own:
        async with Discord() as discord:
            discord.limits.enforced = rate_limits
            discord.add_sprites()
            settings = {"SHAPES": str(folder / "shapes.json"), "BACKUP_DAYS": "0", **(environment or {})}
            process = Process(discord, Path(own), target=target, **settings)
            if not peer:
                shutil.copy(seeded, process.database)
                subprocess.run(["sync"], check=True)  # noqa: ASYNC221 (or the first commits would wait for the copy)
            with closing(sqlite3.connect(seeded if peer else process.database, isolation_level=None)) as db:
                made = Rig(discord, process, db, shapes)
                made.populate(live)
                if prepare:
                    prepare(made)
                async with process:
                    await made.ready()
                    try:
                        yield made
                    except Exception as error:
                        state = "is still running" if process.running else f"ended with {await process.ended()}"
                        error.add_note(f"The process {state}. The end of its output:\n{process.output[-3000:]}")
                        raise
                    if "ERROR" in process.output or "Traceback" in process.output:
                        raise RuntimeError(process.output)

"""One process under test, with its own loopback Discord and people to click."""

import asyncio
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from typing import Any

import rules_engine
from benchmarks.load.seeding import FIRST_CHANNEL, FIRST_GUILD, FIRST_TABLE, FIRST_USER, SERVERS
from bot.ui import sprites
from tests.loopback import Channel, Discord, Interaction, Message, Process, User, until
from tests.loopback.things import EPHEMERAL

Shapes = list[list[dict[str, Any]]]
_NEXT = """SELECT matches.id, revision, position, message_id, json_group_array(user_id) FROM matches
    JOIN seats ON match_id = matches.id LEFT JOIN players ON players.id = player
    WHERE channel_id = ? AND ended_at IS NULL AND think_at IS NULL"""


class Rig:
    """Every click on the bot is a legal move, which it must save: the people read the position off its database."""

    def __init__(self, discord: Discord, process: Process, db: sqlite3.Connection | None, shapes: Shapes) -> None:
        self.discord, self.process, self.shapes = discord, process, shapes
        self.rng = Random(1)
        self.fish: list[Channel] = []
        self.monsters: list[Channel] = []
        self.spare: list[Channel] = []
        self.turns = 0
        """How many times the turn has been seen to pass."""
        self._db = db
        self._panels: dict[int, Message] = {}
        self._movers: dict[int, int] = {}

    def populate(self, live: int) -> None:
        for n in range(live + 20):
            channel = self.discord.channels[FIRST_CHANNEL + n] = Channel(FIRST_CHANNEL + n, FIRST_GUILD + n % SERVERS)
            self.discord.guilds.setdefault(channel.guild_id, []).append(channel)
            (self.spare if n >= live else (self.fish, self.monsters)[n % 2]).append(channel)
            table = Message(FIRST_TABLE + n, channel, self.discord.bot, components=self.shapes[n % 2], flags=1 << 15)
            channel.messages[table.id] = table

    def _message(self, channel: Channel, user: User, table: int) -> Message:
        if channel.id % 2 == 0 or channel in self.spare:
            return channel.messages[table]
        if user.id not in self._panels:
            panel = {"components": self.shapes[1], "flags": 1 << 15 | EPHEMERAL}
            self._panels[user.id] = self.discord.post(channel, panel, viewer=user)
        return self._panels[user.id]

    async def move(self, channel: Channel) -> Interaction | None:
        """None if no person is to move there."""
        n = channel.id - FIRST_CHANNEL
        user_id, table, custom_id = FIRST_USER + 2 * n, FIRST_TABLE + n, "1:0123456789ab:10:play:a1-a2"
        if self._db:
            match_id, revision, position, table, users = self._db.execute(_NEXT, (channel.id,)).fetchone()
            if not position or not table:
                return None
            state = rules_engine.parse(position)
            user_id = int(users.strip("[]").split(",")[state.turn])
            custom_id = f"1:{match_id}:{revision}:play:{self.rng.choice(state.moves())}"
            self.turns += self._movers.setdefault(n, user_id) != user_id
            self._movers[n] = user_id
        user = User(user_id, "Player")
        click = self.discord.click(user, message := self._message(channel, user, table), custom_id)
        reply = await click.reply()
        if reply is not message:
            raise RuntimeError(f"A move was refused: {reply.text}")
        return click

    async def any_move(self, channels: list[Channel]) -> Interaction:
        """In a match picked at random. Finished ones drop out of `channels`."""
        while True:
            index = self.rng.randrange(len(channels))
            channels[index], channels[-1] = channels[-1], channels[index]
            channel = channels.pop()
            if click := await self.move(channel):
                channels.append(channel)
                return click

    async def command(self, name: str) -> Interaction:
        channel = self.rng.choice(self.fish)
        sent = self.discord.command(User(FIRST_USER + 2 * (channel.id - FIRST_CHANNEL), "Player"), channel, name)
        if "###" not in (reply := await sent.reply()).text:
            raise RuntimeError(f"/{name} had nothing to show: {reply.text}")
        return sent

    async def quiet(self) -> None:
        """Wait until the bot has made no request for a few milliseconds."""
        seen = -1
        while seen != (seen := self.discord.bot_requests.total() + self.discord.interaction_requests.total()):  # noqa: ASYNC110
            await asyncio.sleep(0.004)

    async def flat_out(self, action: Callable[[], Awaitable[object]], count: int, at_once: int = 32) -> float:
        """Actions a second."""

        async def person() -> None:
            for _ in range(count // at_once):
                await action()

        began = time.perf_counter()
        await asyncio.gather(*(person() for _ in range(at_once)))
        return count // at_once * at_once / (time.perf_counter() - began)

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024


@asynccontextmanager
async def rig(
    folder: Path, live: int, shapes: Shapes, seeded: Path | None = None, peer: str = ""
) -> AsyncIterator[Rig]:
    """The bot, on a copy of the `seeded` database; or the `peer` of that name."""
    target = f"benchmarks.load.peers:{peer}" if peer else "bot.__main__:main"
    with tempfile.TemporaryDirectory(dir=folder) as own:
        async with Discord() as discord:
            process = Process(discord, Path(own), target=target, SHAPES=str(folder / "shapes.json"))
            if seeded:
                shutil.copy(seeded, process.database)
                subprocess.run(["sync"], check=True)  # noqa: ASYNC221 (or the first commits would wait for the copy)
            with closing(sqlite3.connect(process.database if seeded else ":memory:", isolation_level=None)) as db:
                made = Rig(discord, process, db if seeded else None, shapes)
                made.populate(live)
                async with process:
                    await process.online()
                    await until(lambda: peer or len(discord.emoji) == len(sprites.images()))
                    await asyncio.sleep(3)  # discord.py waits two seconds for more servers before it is ready.
                    yield made
                    if "ERROR" in process.output or "Traceback" in process.output:
                        raise RuntimeError(process.output)

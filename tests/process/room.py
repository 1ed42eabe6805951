"""A channel on the loopback Discord, and short ways to play Little Big Fish in it."""

import os
import signal
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from bot.ui.routes import decode
from tests.loopback import Discord, Fault, Interaction, Message, Process, User, until


def buttons(message: Message, action: str) -> list[str]:
    return [custom_id for custom_id in message.buttons if decode(custom_id).action == action]


def revision(table: Message) -> int:
    return decode(buttons(table, "more")[0]).revision


def awaits_a_person(table: Message) -> bool:
    return bool(buttons(table, "play") or buttons(table, "look"))


def stored(bot: Process, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(bot.database)) as db:
        return db.execute(sql).fetchall()


def spoil(discord: Discord, interaction: Interaction, fault: Fault) -> list[Fault]:
    """Apply `fault` to the interaction's next request. The list returned is empty once that has arrived."""
    left = [fault]
    discord.fault = lambda request: left.pop() if left and request.interaction is interaction else None
    return left


class Room:
    """A server with one channel, in which Ann and Bob play."""

    def __init__(self, discord: Discord, shard: int = 0) -> None:
        self.discord = discord
        self.channel = discord.add_channel(discord.add_guild(shard))
        self.ann = discord.add_user("Ann")
        self.bob = discord.add_user("Bob")

    async def duel(self, **options: str) -> Message:
        table = await self.discord.command(self.ann, self.channel, "lbf start", opponent=self.bob, **options).reply()
        return await self.discord.click(self.bob, table, buttons(table, "join")[0]).result()

    def mover(self, table: Message) -> User:
        return self.bob if "➜ **Bob**" in table.text else self.ann

    def tap(self, table: Message) -> Interaction:
        """A move if one is offered, or else a fish."""
        return self.discord.click(self.mover(table), table, (buttons(table, "play") or buttons(table, "look"))[0])

    async def move(self, table: Message) -> None:
        before = revision(table)
        for _ in range(2):
            if revision(table) == before:
                await self.tap(table).reply()
        assert revision(table) > before

    @asynccontextmanager
    async def computer_in_mid_thought(self, bot: Process) -> AsyncIterator[tuple[Message, int]]:
        """The table and the worker, which is frozen so that it cannot answer. The bot must have only one."""
        table = await self.discord.command(self.ann, self.channel, "lbf start", computer="easy").reply()
        await until(lambda: awaits_a_person(table))
        await self.move(table)
        await until(lambda: awaits_a_person(table))
        [worker] = bot.children()
        os.kill(worker, signal.SIGSTOP)
        try:
            while awaits_a_person(table):
                await self.move(table)
            yield table, worker
        finally:
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGCONT)

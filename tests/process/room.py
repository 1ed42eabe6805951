"""A channel on the loopback Discord, and short ways to play Little Big Fish in it."""

import os
import signal
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from bot.ui.routes import decode
from tests.loopback import Channel, Discord, Fault, Interaction, Message, Process, User, until

NEW_THREAD = "POST channels/*/threads"


def buttons(message: Message, action: str) -> list[str]:
    return [custom_id for custom_id in message.buttons if decode(custom_id).action == action]


def revision(table: Message) -> int:
    return decode(buttons(table, "more")[0]).revision


def awaits_a_person(table: Message) -> bool:
    return bool(buttons(table, "play") or buttons(table, "look"))


def table_in(channel: Channel) -> Message | None:
    return next((message for message in channel.messages.values() if buttons(message, "more")), None)


async def restart(discord: Discord, bot: Process) -> None:
    discord.gateway.forget_sessions()
    bot.start()
    await bot.online()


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

    async def panel(self, channel: Channel) -> Message:
        return await self.discord.command(self.discord.add_user("Host"), channel, "play").reply()

    async def ask(self, user: User, panel: Message, game: str) -> Message:
        """Tap Find. Returns the private question about the pace."""
        [find] = [custom_id for custom_id in buttons(panel, "find") if custom_id.endswith(game)]
        return await self.discord.click(user, panel, find).reply()

    def pace_button(self, question: Message, pace: str) -> str:
        [seek] = [custom_id for custom_id in buttons(question, "seek") if custom_id.endswith(pace)]
        return seek

    async def find(self, user: User) -> Message:
        """Seek a fast game of Little Big Fish. Returns the private reply."""
        question = await self.ask(user, await self.panel(self.channel), "lbf")
        return await self.discord.click(user, question, self.pace_button(question, "fast")).reply()

    def both_were_told(self, words: str, channel: Channel) -> bool:
        """Whether a message there has these words, and mentions Ann and Bob."""
        wanted = (words, f"<@{self.ann.id}>", f"<@{self.bob.id}>")
        return any(all(part in message.text for part in wanted) for message in channel.messages.values())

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

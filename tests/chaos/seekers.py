"""People who meet through Find, and play in the threads that it opens."""

import asyncio
import re
import time
from collections import Counter
from random import Random

from bot.ui.routes import decode
from tests.chaos.events import button_of
from tests.chaos.party import Party, is_over
from tests.chaos.witness import Witness, routes_of
from tests.loopback import Channel, Discord, Message

NAMES = ("Eve", "Finn", "Gus", "Hana", "Ivo", "Jun")
BY_DM = NAMES[:3]
USES_DMS_EVERY = 4
"""Seconds, on average."""
TAPS_FROM_A_DM = 3
TIME_IN_THE_BANK = re.compile(r"·\s\d+:\d\d")
"""Only the table of a fast game has one."""


class Seeker(Party):
    """One person. Now and then they never come to a game, or walk away from a fast one and let its clock run."""

    def __init__(
        self, discord: Discord, channel: Channel, witness: Witness, rng: Random, figures: Counter[str], name: str
    ) -> None:
        super().__init__(discord, channel, witness, rng, figures, names=[name])
        [self._user] = self._users
        self._play_panel: Message | None = None
        self._threads: list[Channel] = []
        """Those in which this person has a game."""
        self._comes_to: dict[str, bool] = {}
        """By match, since an arena uses its threads again."""
        self._next_use_of_dms = 0.0
        discord.watchers.append(self._saw)

    def _saw(self, message: Message) -> None:
        thread = message.channel
        if not thread.parent or thread.guild_id != self.channel.guild_id or thread in self._threads:
            return
        if not message.viewer and self._user.name in message.text and not is_over(message):
            self._threads.append(thread)

    def _tables(self) -> list[Message]:
        tables = [self._witness.table(thread) for thread in self._threads]
        return [table for table in tables if table and not is_over(table)]

    def _attends(self, table: Message) -> bool:
        return self._comes_to.setdefault(routes_of(table)[0].match_id, self._rng.random() > 0.04) or self.finishing

    def _table(self) -> Message | None:
        """One at which it is this person's turn."""
        return next(filter(self._mover, filter(self._attends, self._tables())), None)

    async def step(self, clumsy: float = 0.15) -> None:
        self._clumsy = clumsy
        if self._user.name in BY_DM and not self.finishing and time.monotonic() >= self._next_use_of_dms:
            self._next_use_of_dms = time.monotonic() + self._rng.uniform(0, 2 * USES_DMS_EVERY)
            await self._use_dms()
        elif self._table():
            await super().step(clumsy)
            return
        await asyncio.sleep(0.05)
        await self._between_turns(self._tables())

    async def _gather(self, table: Message) -> None:
        """Their panel has a move, so the lobby that they see is only a late edit or a spare copy."""
        await asyncio.sleep(0.05)

    async def _between_turns(self, tables: list[Message]) -> None:
        if self._rng.random() < 0.05:
            for table in tables:
                await self._press(self._user, table, "start")
        if not self.finishing and self._rng.random() < (0.005 if tables else 0.5) and self._has_room_for_a_thread():
            await self._seek()

    async def _seek(self) -> None:
        game = self._rng.choice(["lbf", "monster"])
        pace = self._rng.choice(["fast", "fast", "live", "daily", "any"])
        if not self._play_panel or not self._play_panel.buttons:
            self._play_panel = await self._reply(self._discord.command(self._user, self.channel, "play"))
        question = await self._choose(self._user, self._play_panel, "find", game)
        answer = await self._choose(self._user, question, "seek", f"{game},{pace}")
        self._figures["seeks"] += answer is not None
        await asyncio.sleep(0.5)
        if self._rng.random() < 0.2:
            await self._choose(self._user, answer, "stop_seeking", f"{game},{pace}")

    async def _use_dms(self) -> None:
        """Choose By DM until a DM has come. After that, play some moves through its Next game."""
        conversation = self._discord.dms.get(self._user.id)
        if not conversation or not conversation.posts:
            me = await self._reply(self._discord.command(self._user, self.channel, "me"))
            await self._choose(self._user, me, "own_pings", "dm")
        elif custom_id := button_of(conversation.posts[-1], "next_game"):
            self._figures["DMs: taps on Next game"] += 1
            panel = await self._result(self._send(self._user, conversation.posts[-1], decode(custom_id)))
            for _ in range(TAPS_FROM_A_DM if panel else 0):
                await self._play(self._user, panel)
                await asyncio.sleep(0.1)

    async def _fidget(self, table: Message) -> None:
        luck = self._rng.random()
        if luck < 0.03:
            self._figures["threads deleted under a game"] += 1
            self._discord.delete_thread(table.channel)
        elif luck < 0.06 and TIME_IN_THE_BANK.search(table.text):
            self._figures["fast games walked away from"] += 1
            self._comes_to[routes_of(table)[0].match_id] = False
        else:
            await super()._fidget(table)

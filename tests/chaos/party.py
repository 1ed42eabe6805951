"""Careless people, who play match after match knowing only what Discord shows them."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from bot.ui.routes import ComputerSeat, Route, decode, pack
from tests.chaos.witness import Witness, routes_of
from tests.loopback import Channel, Discord, Guest, Interaction, Message, User, until

NAMES = ("Ann", "Bob", "Cleo", "Dev")
THREADS_AT_A_TIME = 4
THREAD_IS_NEW_FOR = 40
"""Seconds. Together these keep a server under the limit on new threads, where a game would wait for minutes."""
WAIT_FOR_A_THREAD = 30
"""Seconds in which a party starts no other game, after a private reply to a start: a refusal, or news of a thread."""
_WEIGHTS = {"play": 30, "look": 5, "undo": 2, "agree": 10, "refuse": 30}


def is_over(table: Message) -> bool:
    actions = {route.action for route in routes_of(table)}
    return "replay" in actions or not actions & {"more", "join", "start"}


def _offers_a_later_move(panel: Message, table: Message) -> bool:
    moves = [route for route in routes_of(panel) if route.action in ("play", "look")]
    if panel.deleted or panel.channel is not table.channel or not moves:
        return False
    shown = routes_of(table)[0]
    return moves[0].match_id == shown.match_id and moves[0].revision > shown.revision


class Party:
    """The people of one channel: four, or two in a direct message."""

    def __init__(
        self,
        discord: Discord,
        channel: Channel,
        witness: Witness,
        rng: Random,
        figures: Counter[str],
        names: Sequence[str] = NAMES,
    ) -> None:
        self.channel = channel
        self.finishing = False
        """Whether to do nothing but play the match in hand to its end."""
        self._discord = discord
        self._witness = witness
        self._rng = rng
        self._figures = figures
        self._users = [discord.add_user(name) for name in (names[:2] if channel.guest == Guest.FRIENDS else names)]
        self._panels: dict[User, Message] = {}
        self._past: deque[tuple[User, Message, Route]] = deque(maxlen=12)
        """Buttons that were there to be pressed a little while ago."""
        self._clumsy = 0.0
        self._next_start_at = 0.0

    async def step(self, clumsy: float = 0.15) -> None:
        """`clumsy` is the share of clicks that come with a second one, double or stale."""
        self._clumsy = clumsy
        table = self._table()
        actions = {route.action for route in routes_of(table)} if table else set()
        if self.channel.guest and self._rng.random() < 0.03:
            await self.nudge(self._rng.choice(self._users), self._rng.choice([table, table, None]))
        elif not table or is_over(table):
            await self._between_matches(table)
        elif "more" not in actions:
            await self._gather(table)
        elif not self.finishing and self._rng.random() < 0.04:
            await self._fidget(table)
        elif "hand" in actions:
            await self._play_from_hand(table)
        else:
            await self._play(self._mover(table), table)

    def _table(self) -> Message | None:
        """A game that was started while the channel was busy is in a thread, and is played first.

        Any game comes before a lobby, which may not be able to start until that game is over.
        """
        threads = [thread for thread in self._discord.threads if thread.parent is self.channel and not thread.archived]
        live = [table for table in map(self._witness.table, [*threads, self.channel]) if table and not is_over(table)]
        live.sort(key=lambda table: not any(route.action == "more" for route in routes_of(table)))
        return live[0] if live else self._witness.table(self.channel)

    def _has_room_for_a_thread(self) -> bool:
        since = time.monotonic() - THREAD_IS_NEW_FOR
        new = [
            each for each in self._discord.threads if each.guild_id == self.channel.guild_id and each.made_at > since
        ]
        return len(new) < THREADS_AT_A_TIME

    async def nudge(self, user: User, table: Message | None) -> None:
        """Where the bot is a guest, give it a token: by a tap on More, or else by `/board`."""
        if not table or not await self._press(user, table, "more"):
            await self._reply(self._discord.command(user, self.channel, "board"))

    async def overtake(self, hold: Callable[[Interaction], None]) -> None:
        """Tap a fish and at once make a move. `hold` makes the reply to the tap land last."""
        self._clumsy = 0
        table = self._table()
        if table and (user := self._mover(table)) and await self._press(user, table, "look"):
            found = {route.action: route for route in routes_of(table)}
            if "look" in found and "play" in found:
                self._figures["replies overtaken on purpose"] += 1
                hold(slow := self._send(user, table, found["look"]))
                await asyncio.gather(self._reply(slow), self._click(user, table, found["play"]))

    async def _between_matches(self, table: Message | None) -> None:
        rng = self._rng
        opener = self._users[0]
        if self.finishing:
            await asyncio.sleep(0.1)
        elif table and rng.random() < 0.3:
            for user in self._users:
                await self._press(user, table, "rematch")
        elif time.monotonic() < self._next_start_at:
            await asyncio.sleep(0.1)
        else:
            level = rng.choices(["easy", "normal"], [9, 1])[0]
            options = rng.choice([{}, {}, {"opponent": self._users[1]}, {"computer": level}])
            name = rng.choice(["lbf start", "monster start"])
            pace = rng.choice(["live", "live", "live" if self.channel.guest else "fast", "slow"])
            reply = await self._reply(self._discord.command(opener, self.channel, name, pace=pace, **options))
            for route in map(decode, reply.buttons if reply else ()):
                if route.action == "challenge":  # Another party's lobby was offered first.
                    reply = await self._click(opener, reply, route)
            if not reply:
                await asyncio.sleep(0.3)
            elif reply.viewer:
                self._next_start_at = time.monotonic() + WAIT_FOR_A_THREAD

    async def _gather(self, table: Message) -> None:
        rng = self._rng
        opener = self._users[0]
        action = rng.choices(["join", "add_computer", "start", "leave", "anew"], [10, 2, 4, 1, 1])[0]
        if action == "anew":  # This may be the spare table of a lobby that has closed.
            if self._has_room_for_a_thread():
                await self._between_matches(None)
        elif action in ("join", "leave"):
            await self._press(rng.choice(self._users[1:]), table, action)
        elif await self._press(opener, table, action) and action == "add_computer":
            for route in routes_of(table):
                if route.action == "set_computer" and route.read(ComputerSeat).level:
                    easy = route.read(ComputerSeat)._replace(level="easy")
                    await self._click(opener, table, route._replace(argument=pack(easy)))

    def _mover(self, table: Message) -> User | None:
        """A private panel can be ahead of the table, whose edits Discord may hold to one a second."""
        for user, panel in self._panels.items():
            if _offers_a_later_move(panel, table):
                return user
        marked = "".join(line for line in table.text.splitlines() if "➜" in line)
        return next((user for user in self._users if user.name in marked), None)

    async def _play_from_hand(self, table: Message) -> None:
        user = self._mover(table)
        shown = routes_of(table)[0]
        panel = self._panels.get(user) if user else None
        found = routes_of(panel) if panel and not panel.deleted and not panel.channel.deleted else []
        if any(r.action in _WEIGHTS and r.match_id == shown.match_id and r.revision >= shown.revision for r in found):
            await self._play(user, panel)
        elif user and (panel := await self._press(user, table, "hand")) and panel.viewer:
            self._panels[user] = panel
            await self._play(user, panel)
        else:
            await asyncio.sleep(0.05)

    async def _play(self, user: User | None, message: Message) -> None:
        rng = self._rng
        found = [route for route in routes_of(message) if route.action in _WEIGHTS]
        found = [route for route in found if not (self.finishing and route.action in ("undo", "agree"))]
        if not user or not found:
            await asyncio.sleep(0.05)
            return
        route = rng.choices(found, [_WEIGHTS[route.action] for route in found])[0]
        self._past.append((user, message, rng.choice(found)))
        anyone_may_agree = route.action == "agree" and not message.viewer
        await self._click(rng.choice(self._users[:2]) if anyone_may_agree else user, message, route)

    async def _fidget(self, table: Message) -> None:
        rng = self._rng
        user = rng.choice(self._users)
        deed = rng.choices(["board", "chat", "hand", "offer", "history", "resign"], [4, 2, 4, 12, 2, 1])[0]
        if deed == "board":
            await self._reply(self._discord.command(user, table.channel, "board"))
        elif deed == "chat":
            for _ in range(5):
                self._discord.post(table.channel, {}, author=user)
        elif deed == "hand":
            await self._press(user, table, "hand")
        elif (menu := await self._press(user, table, "more")) and await self._press(user, menu, deed):
            await self._press(user, menu, "confirm_resign")

    async def _press(self, user: User, message: Message, action: str) -> Message | None:
        found = [route for route in routes_of(message) if route.action == action]
        return await self._click(user, message, self._rng.choice(found)) if found else None

    async def _choose(self, user: User, message: Message | None, action: str, argument: str) -> Message | None:
        for route in map(decode, message.buttons if message else ()):
            if (route.action, route.argument) == (action, argument):
                return await self._click(user, message, route)
        return None

    async def _click(self, user: User, message: Message, route: Route) -> Message | None:
        """Nobody waits for the reply to a stray click, so it can land after those to later ones."""
        if self._rng.random() < self._clumsy:
            stale = self._past and self._rng.random() < 0.6
            self._figures["stale clicks" if stale else "double clicks"] += 1
            self._send(*(self._rng.choice(self._past) if stale else (user, message, route)))
        return await self._reply(self._send(user, message, route))

    def _send(self, user: User, message: Message, route: Route) -> Interaction:
        self._figures["clicks"] += 1
        self._witness.clicked(user, route)
        return self._discord.click(user, message, str(route))

    async def _reply(self, interaction: Interaction) -> Message | None:
        """Where the bot is a guest, it draws the table again first, and the reply that counts follows it."""
        try:
            reply = await interaction.reply(self._discord.rest.answer_within)
        except TimeoutError:
            too_late = interaction.message and interaction.message.deleted  # Discord takes no edit of it.
            if interaction.id not in self._discord.interactions:
                self._figures["clicks and commands lost in an outage"] += 1
            else:
                self._figures["clicks on a message that was then deleted" if too_late else "unanswered"] += 1
            return None
        follows = interaction.message and decode(interaction.data["custom_id"]).action in ("hand", "more")
        if follows and not reply.viewer:
            with suppress(TimeoutError):
                return await until(lambda: next((each for each in interaction.follow_ups if each.viewer), None), 2)
        return reply

    async def _result(self, interaction: Interaction) -> Message | None:
        """As `_reply`, but it waits for what a deferred reply promises."""
        if await self._reply(interaction):
            with suppress(TimeoutError):
                return await interaction.result(self._discord.rest.answer_within)
        return None


class Loner(Party):
    """One person who practises against the computer in a private panel, in a channel that others play in."""

    panel: Message | None = None

    @property
    def user(self) -> User:
        return self._users[0]

    def saw(self, message: Message) -> None:
        if message.viewer == self.user and any(route.action == "more" for route in routes_of(message)):
            self.panel = message

    async def step(self, clumsy: float = 0.15) -> None:
        self._clumsy = clumsy
        rng = self._rng
        buttons = self.panel.buttons if self.panel and not self.panel.deleted else []
        actions = {decode(each).action for each in buttons}
        if "more" not in actions or "practice" in actions:  # A game that was stopped offers no replay.
            await self._between_practices()
        elif not self.finishing and rng.random() < 0.04:
            if menu := await self._press(self.user, self.panel, "more"):
                await self._press(self.user, menu, "offer")
        elif actions & {"play", "look"}:
            await self._play(self.user, self.panel)
        else:
            await asyncio.sleep(0.2)
            await self._press(self.user, self.panel, "hand")

    async def _between_practices(self) -> None:
        """With no game named, the command only resumes one that is under way."""
        options = {} if self.finishing else {"game": self._rng.choice(["lbf", "monster"]), "computer": "easy"}
        await self._reply(self._discord.command(self.user, self.channel, "practice", **options))
        await asyncio.sleep(0.5)

    async def overtake(self, hold: Callable[[Interaction], None]) -> None:
        """Tap Refresh and at once make a move. `hold` makes the reply to the tap land last."""
        self._clumsy = 0
        found = {route.action: route for route in routes_of(self.panel)} if self.panel else {}
        if "play" in found:
            hold(slow := self._send(self.user, self.panel, found["play"]._replace(action="hand", argument="")))
            await asyncio.gather(self._reply(slow), self._click(self.user, self.panel, found["play"]))

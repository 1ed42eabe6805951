"""Simulated members, so that one person has somebody to play. They know only what Discord shows them."""

import asyncio
import logging
import re
from itertools import cycle
from random import choice, uniform
from typing import NamedTuple

import simcord
from simcord import ResponseMessage
from simcord.components import walk_components

from bot.demo import simulator
from bot.ui.routes import Route, decode

log = logging.getLogger(__name__)

NAMES = ("Cod (simulated)", "Pike (simulated)", "Ray (simulated)")
"""Each has at most 16 characters, which is what a table shows of the player to move."""
GAMES = ("lbf", "monster")
PAUSE_SECONDS = 1.5
"""The average time between a member's taps."""
_EAT_OR_SMASH = re.compile(r"\beat|💥")


class Button(NamedTuple):
    message: ResponseMessage
    label: str
    route: Route


def _buttons(message: ResponseMessage, action: str) -> list[Button]:
    parts = [part for part in walk_components(message.components) if "custom_id" in part and not part.get("disabled")]
    found = [Button(message, part.get("label", ""), decode(part["custom_id"])) for part in parts]
    return [button for button in found if button.route.action == action]


def _text(message: ResponseMessage) -> str:
    """Return a message's text, with plain spaces, and without the backslashes that escape a name."""
    text = "\n".join(part.get("content", "") for part in walk_components(message.components))
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\\", "")


class Member:
    """A simulated member, who plays at every table that has their name on it."""

    def __init__(self, env: simcord.Env, actor: simcord.MemberActor, channel: simcord.ChannelHandle) -> None:
        self._env = env
        self._actor = actor
        self._channel = channel
        self._answered: set[Route] = set()

    async def pause(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS * uniform(0.7, 1.3))

    def tables(self) -> list[ResponseMessage]:
        """Return the public messages that name this member."""
        return [message for message in self._messages() if not message.ephemeral and self._actor.name in _text(message)]

    def lobbies(self) -> set[str]:
        """Return the ids of the lobbies that this member sits in."""
        return {button.route.match_id for table in self.tables() for button in _buttons(table, "leave")}

    async def play(self) -> None:
        """Make one tap at each table that waits for them."""
        for table in self.tables():
            await simulator.until_free(self._env)
            if button := self._answer(table) or self._move(table):
                await self._tap(button)

    async def join_events(self) -> None:
        """Tap each new Join: an event's own, or the one that they are offered after missing a game."""
        joins = [button for message in self._messages() for button in _buttons(message, "event_join")]
        if button := self._first_unanswered(joins):
            await self._tap(button)

    async def find(self, game: str) -> ResponseMessage | None:
        """Tap Find, and return the reply."""
        await simulator.until_free(self._env)
        finds = [button for message in self._messages() for button in _buttons(message, "find")]
        finds = [button for button in finds if button.route.argument == game and not button.message.ephemeral]
        if not finds:
            await self._actor.slash(self._channel, "play")
            return None
        return await self._tap(finds[-1])

    async def seek(self, button: Button, wait: bool) -> None:
        """Tap a pace, or someone's Play. Without `wait`, stop looking unless seated within one pause."""
        reply = await self._tap(button) or button.message
        if not wait:
            await self.pause()
            for stop in _buttons(reply, "stop_seeking"):
                await self._tap(stop)

    def _messages(self) -> list[ResponseMessage]:
        threads = [thread for thread in self._channel.threads if not simulator.is_archived(self._env, thread)]
        seen = [simulator.seen_by(self._env, self._actor.id, place) for place in (self._channel, *threads)]
        return [message for messages in seen for message in messages]

    def _answer(self, table: ResponseMessage) -> Button | None:
        """Return a button, not tapped before, that accepts a challenge, offer or rematch, or is Start or I'm here."""
        questions = [button for action in ("join", "start", "agree", "here") for button in _buttons(table, action)]
        if _buttons(table, "withdraw"):
            questions += _buttons(table, "rematch")
        return self._first_unanswered(questions)

    def _first_unanswered(self, questions: list[Button]) -> Button | None:
        for button in questions:
            if button.route not in self._answered:
                self._answered.add(button.route)
                return button
        return None

    def _move(self, table: ResponseMessage) -> Button | None:
        """Return the next button to tap, if it is their turn. They eat and smash when they see that they can."""
        if f"➜ **{self._actor.name}**" not in _text(table):
            return None
        hand = _buttons(table, "hand")
        panel = self._panel(hand[0].route) if hand else table
        if not panel:
            return hand[0]
        styles = [button for button in _buttons(panel, "look") if button.route.argument]  # The other is Back.
        choices = _buttons(panel, "play") or styles
        attacks = [button for button in choices if _EAT_OR_SMASH.search(button.label)]
        return choice(attacks or choices) if choices else None

    def _panel(self, hand: Route) -> ResponseMessage | None:
        """Return their private panel of that match, if it is up to date."""
        for message in reversed(self._messages()):
            for button in _buttons(message, "play") + _buttons(message, "look"):
                if button.route.match_id == hand.match_id and button.route.revision >= hand.revision:
                    return message
        return None

    async def _tap(self, button: Button) -> ResponseMessage | None:
        await simulator.until_free(self._env)
        try:
            result = await self._actor.click(button.message, custom_id=str(button.route))
        except (simcord.SetupError, simcord.BackendError):  # The button has gone since they looked.
            return None
        return result.response or next(iter(result.followups), None)


class Members:
    """Runs the simulated members. They play one game among themselves, and take turns to join whoever waits."""

    def __init__(self, env: simcord.Env, guild: simcord.GuildHandle, channel: simcord.ChannelHandle) -> None:
        self._env = env
        self._guild = guild
        self._channel = channel
        self._task: asyncio.Task[None] | None = None

    @property
    def invited(self) -> bool:
        return self._task is not None

    def invite(self) -> None:
        self._task = self._task or asyncio.create_task(self._run())

    async def aclose(self) -> None:
        if self._task:
            await simulator.until_free(self._env)
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        await simulator.until_free(self._env)
        actors = [self._guild.add_member(self._env.create_user(name)) for name in NAMES]
        members = [Member(self._env, actor, self._channel) for actor in actors]
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._find_games(members))
                for member in members:
                    group.create_task(self._play(member))
        except Exception:
            log.exception("The simulated members have left")

    async def _play(self, member: Member) -> None:
        while True:
            await member.pause()
            await member.join_events()
            await member.play()

    async def _find_games(self, members: list[Member]) -> None:
        """Start the members' own game, then keep joining people. Theirs is daily: Find allows only one quick game."""
        await members[-1].pause()
        question = await members[-1].find("lbf")
        for pace in _buttons(question, "seek") if question else ():
            if pace.route.argument == "lbf,daily":
                await members[-1].seek(pace, wait=True)
        for member, game in zip(cycle(members), cycle(GAMES)):
            await member.pause()
            await self._join_a_seeker(member, game, {lobby for each in members for lobby in each.lobbies()})

    async def _join_a_seeker(self, member: Member, game: str, served: set[str]) -> None:
        """Tap Find, and play someone whom it names. A lobby with a member in it is `served`: the rest stay free."""
        question = await member.find(game)
        if question is None:
            return
        lobbies = [button for button in _buttons(question, "join") if button.route.match_id not in served]
        if waiting := _buttons(question, "take_seek") + lobbies:
            await member.seek(choice(waiting), wait=False)
        else:
            simulator.dismiss(self._env, question)

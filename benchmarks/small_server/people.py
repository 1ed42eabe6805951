"""The simulated people: when they look in, and what they tap. They act only on what Discord shows them."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import simcord
from discord import ButtonStyle
from simcord import ResponseMessage
from simcord.components import walk_components

from bot.demo import simulator
from bot.runtime.time import DAY, HOUR, MINUTE
from bot.ui.routes import Route, decode

GAMES = ("lbf", "monster")
OWN_HOURS = ((7, 13), (17, 23))
"""Each person has an hour of their own within each of these."""
MOST_DRIFT = 45 * MINUTE
VISIT_MINUTES = (3, 12)
WISH_CHANCE = 1 / 10
WAYS = {"find": 3, "challenge anyone": 1, "challenge a friend": 1}
FIRST_PACE_CHANCE = 2 / 3
"""Otherwise they tap any of the paces."""
ANSWER_CHANCE = 1 / 3
"""The chance, at each visit, that they are in the mood to play someone whom they see waiting."""
CHAT_CHANCE = 1 / 5


class Button(NamedTuple):
    message: ResponseMessage
    label: str
    is_green: bool
    route: Route


def buttons(message: ResponseMessage, *actions: str) -> list[Button]:
    parts = [part for part in walk_components(message.components) if part["type"] == 2 and "custom_id" in part]
    found = [
        Button(message, part["label"], part["style"] == ButtonStyle.green.value, decode(part["custom_id"]))
        for part in parts
        if not part.get("disabled")
    ]
    return [button for button in found if not actions or button.route.action in actions]


def _text(message: ResponseMessage) -> str:
    return "\n".join(part.get("content", "") for part in walk_components(message.components))


def visits(rng: Random) -> Iterator[tuple[float, float]]:
    """Yield when each of one person's visits begins and ends, in seconds from the first midnight."""
    hours = [rng.uniform(*between) * HOUR for between in OWN_HOURS]
    for day in range(10_000):
        for hour in hours:
            begins = day * DAY + hour + rng.uniform(-MOST_DRIFT, MOST_DRIFT)
            yield begins, begins + rng.uniform(*VISIT_MINUTES) * MINUTE


class Person:
    """A member who plays. No ping brings them back before their next visit."""

    def __init__(self, env: simcord.Env, actor: simcord.MemberActor, channel: simcord.ChannelHandle, seed: str) -> None:
        self.actor = actor
        self.is_willing = False
        self._env = env
        self._channel = channel
        self._taps = Random(f"{seed} taps")
        self._tried: set[Route] = set()

    async def ask_for(self, game: str, way: str, friend: simcord.MemberActor, panel: ResponseMessage) -> None:
        """Try to get a game, and answer whatever the bot asks: with a green button, if there is one."""
        if way == "find":
            reply = await self._tap(next(each for each in buttons(panel, "find") if each.route.argument == game))
        else:
            options: dict[str, Any] = {"opponent": friend} if way == "challenge a friend" else {}
            reply = (await self.actor.slash(self._channel, f"{game} start", **options)).response
        if reply is None or not reply.ephemeral:
            return
        green = [each for each in buttons(reply) if each.is_green and each.route.action != "claim_from_menu"]
        paces = buttons(reply, "seek")
        if self._taps.random() > FIRST_PACE_CHANCE:
            self._taps.shuffle(paces)
        for button in (green + paces + buttons(reply, "thread"))[:1]:
            await self._tap(button)

    async def glance(self) -> bool:
        """Deal with each public message that wants something of them. Return whether they made a move."""
        has_moved = False
        for message in self._public():
            is_theirs = self.actor.name in _text(message)
            if is_theirs and f"➜ **{self.actor.name}**" in _text(message):
                has_moved |= await self._take_turn(message)
            elif is_theirs:
                await self._tap_once(buttons(message, "claim") + self._ways_to_begin(message))
            elif self.is_willing and not buttons(message, "decline"):
                offers = [each for each in buttons(message) if each.label in ("Accept", "Join", "Play")]
                self.is_willing = not await self._tap_once(offers)
        return has_moved

    def _ways_to_begin(self, table: ResponseMessage) -> list[Button]:
        """Return the button that accepts a challenge or a seat kept for them, or that starts their own lobby."""
        text = _text(table)
        if f"{self.actor.name}, **" in text or f"kept for {self.actor.name}" in text:
            return buttons(table, "join")
        return buttons(table, "start") if f"**{self.actor.name}** is gathering" in text else []

    async def _take_turn(self, table: ResponseMessage) -> bool:
        """Tap at random until the turn is over, but eat and smash whenever a button says that they can."""
        hand = buttons(table, "hand")
        panel = await self._tap(hand[0]) if hand else table
        has_moved = False
        while panel and f"➜ **{self.actor.name}**" in _text(table):
            choices = buttons(panel, "play") or [each for each in buttons(panel, "look") if each.route.argument]
            if not choices:  # The table has moved to the bottom of its channel.
                break
            attacks = [each for each in choices if " eat" in each.label or "💥" in each.label]
            await self._tap(self._taps.choice(attacks or choices))
            has_moved = True
        if panel and panel.ephemeral:
            simulator.dismiss(self._env, panel)
        return has_moved

    def _public(self) -> list[ResponseMessage]:
        threads = [thread for thread in self._channel.threads if not simulator.is_archived(self._env, thread)]
        seen = [simulator.seen_by(self._env, self.actor.id, place) for place in (self._channel, *threads)]
        return [message for messages in seen for message in messages if not message.ephemeral]

    async def _tap_once(self, candidates: list[Button]) -> bool:
        for button in candidates:
            if button.route not in self._tried or button.label == "Play":
                self._tried.add(button.route)
                await self._tap(button)
                return True
        return False

    async def _tap(self, button: Button) -> ResponseMessage | None:
        result = await self.actor.click(button.message, custom_id=str(button.route))
        return result.response or next(iter(result.followups), None)

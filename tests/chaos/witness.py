"""A record of all that was shown and all that was clicked, to hold against the database."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.gateway.emoji import name_of
from bot.locales import words_for
from bot.ui import routes, sprites
from bot.ui.monster.board import MONSTERS
from bot.ui.routes import NO_MATCH, Route
from bot.ui.sprites import variants
from rules_engine.go_monster import moves
from rules_engine.go_monster.cards import VALUES
from tests.loopback import Channel, Message, User
from tests.loopback.things import Json

_VALUE = "|".join(VALUES)
_CARD = re.compile(f"({_VALUE})[*\u2060]*([{MONSTERS}])")
_CUSTOM_EMOJI = re.compile(r"<:\w+:(\d+)>")
_HOLDS = re.compile(r"\*\*([^*\n]+)\*\*.*has\s\*\*([^*\n]+)\*\*")
"""A player's line that ends in "has 8 Q"."""
_HAS_ONE = "has one"
_OF_THE_GAME_BEFORE = words_for("en")("own.before", told="")
_ONLY_ON_TABLES = {"more", "join", "start"}
EVERYONE = 0


@dataclass(slots=True)
class Sight:
    """What one viewer was shown of one revision."""

    cards: set[int] = field(default_factory=set)
    holdings: set[tuple[str | int, int]] = field(default_factory=set)
    """Who was said to hold which value. A line names them, and a button gives their seat."""
    moves: set[str] = field(default_factory=set)
    """What each button plays: a move, or two with a space between."""
    choices: bool = False
    shown_at: float = field(default_factory=time.time)
    """When it was first shown."""


def routes_of(message: Message) -> list[Route]:
    return [route for route in map(routes.decode, message.buttons) if route.match_id != NO_MATCH]


def _text_of_its_match(message: Message) -> str:
    """A panel that Next game has moved on first tells how the turn ended in another match."""
    lines = message.text.splitlines()
    return "\n".join(line for line in lines if not (message.viewer and line.startswith(_OF_THE_GAME_BEFORE)))


def _holdings(message: Message) -> set[tuple[str | int, int]]:
    found: set[tuple[str | int, int]] = set()
    for name, values in _HOLDS.findall(_text_of_its_match(message)):
        found.update((name, VALUES.index(value)) for value in values.split())
    for part in message.parts:
        if part.get("label", "").endswith(_HAS_ONE):
            ask = moves.decode(routes.decode(part["custom_id"]).argument)
            found.add((ask.seat, ask.value))
    return found


class Witness:
    """Sees every message that the bot sends or edits."""

    def __init__(self, emoji: Iterable[Json]) -> None:
        """`emoji` are the application's, among which are the monsters on the cards."""
        self.sights: dict[str, dict[tuple[int, int], Sight]] = defaultdict(lambda: defaultdict(Sight))
        """By match, then by revision and viewer."""
        self.clicks: dict[str, set[tuple[int, Route]]] = defaultdict(set)
        self.highest: dict[str, int] = {}
        """The highest revision shown of each match."""
        self.on_news: Callable[[str, int], None] = lambda match_id, revision: None
        self.stray_cards: list[str] = []
        """Public messages that name a card and no match."""
        self.solvers: set[int] = set()
        """The users who were shown that they had solved a puzzle."""
        self.outages: list[tuple[float, float]] = []
        """When each began and ended."""
        self._tables: dict[Channel, dict[Message, None]] = defaultdict(dict)
        self._current: dict[Channel, str] = {}
        self._seen_in_public: set[tuple[Channel, str]] = set()
        images = sprites.images()
        ids = {each["name"]: each["id"] for each in emoji}
        self._monsters = {ids[name_of(images[variants.monster_icon(suit)])]: sign for suit, sign in enumerate(MONSTERS)}
        """By the id of its sprite, each monster's Unicode sign."""

    def clicked(self, user: User, route: Route) -> None:
        self.clicks[route.match_id].add((user.id, route._replace(remote=False)))

    def cards_in(self, message: Message) -> set[int]:
        """A card is a value with a monster, as a sprite or in Unicode, in the text or on a button."""
        texts = [_CUSTOM_EMOJI.sub(lambda found: self._monsters.get(found[1], " "), _text_of_its_match(message))]
        for part in message.parts:
            label = part.get("label", "")
            texts.append(label)
            if emoji := part.get("emoji"):
                sign = self._monsters.get(str(emoji.get("id")), emoji["name"])
                texts += [word + sign for word in label.split() if word in VALUES]
        return {VALUES.index(value) * 4 + MONSTERS.index(sign) for value, sign in _CARD.findall(" ".join(texts))}

    def saw(self, message: Message) -> None:
        found = routes_of(message)
        cards = self.cards_in(message)
        if not found:
            if cards and not message.viewer:
                self.stray_cards.append(message.text)
            return
        match_id, revision = found[0].match_id, found[0].revision
        actions = {route.action for route in found}
        if message.viewer and "share_puzzle" in actions:
            self.solvers.add(message.viewer.id)
        if revision > self.highest.get(match_id, -1):
            self.highest[match_id] = revision
            self.on_news(match_id, revision)
        sight = self.sights[match_id][revision, message.viewer.id if message.viewer else EVERYONE]
        sight.cards |= cards
        sight.holdings |= _holdings(message)
        sight.moves |= {route.argument for route in found if route.action == "play"}
        sight.choices |= bool(actions & {"play", "look"})
        if not message.viewer and actions & _ONLY_ON_TABLES:
            self._note_table(message, match_id)

    def _note_table(self, message: Message, match_id: str) -> None:
        tables = self._tables[message.channel]
        if (message.channel, match_id) not in self._seen_in_public:
            self._seen_in_public.add((message.channel, match_id))
            self._current[message.channel] = match_id
            tables.clear()
        if self._current[message.channel] == match_id:
            tables.pop(message, None)
            tables[message] = None

    def table(self, channel: Channel) -> Message | None:
        """Of the tables of the channel's newest match, the furthest on, and of those the one drawn last."""
        standing = [each for each in reversed(self._tables[channel]) if not each.deleted]
        return max(standing, key=lambda each: [route.revision for route in routes_of(each)[:1]], default=None)

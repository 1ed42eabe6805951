"""A record of all that was shown and all that was clicked, to hold against the database."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.ui import routes
from bot.ui.monster.board import MONSTERS
from bot.ui.routes import NO_MATCH, Route
from rules_engine.go_monster.cards import VALUES
from tests.loopback import Channel, Message, User

_CARD = re.compile(f"({'|'.join(VALUES)})[*\u2060]*([{MONSTERS}])")
_ONLY_ON_TABLES = {"more", "join", "start"}
EVERYONE = 0


@dataclass(slots=True)
class Sight:
    """What one viewer was shown of one revision."""

    cards: set[int] = field(default_factory=set)
    moves: set[str] = field(default_factory=set)
    choices: bool = False


def routes_of(message: Message) -> list[Route]:
    return [route for route in map(routes.decode, message.buttons) if route.match_id != NO_MATCH]


class Witness:
    def __init__(self) -> None:
        self.sights: dict[str, dict[tuple[int, int], Sight]] = defaultdict(lambda: defaultdict(Sight))
        """By match, then by revision and viewer."""
        self.clicks: dict[str, set[tuple[int, Route]]] = defaultdict(set)
        self.highest: dict[str, int] = {}
        """The highest revision shown of each match."""
        self.on_news: Callable[[str, int], None] = lambda match_id, revision: None
        self.stray_cards: list[str] = []
        """Public messages that name a card and no match."""
        self._tables: dict[Channel, dict[Message, None]] = defaultdict(dict)
        self._current: dict[Channel, str] = {}

    def clicked(self, user: User, route: Route) -> None:
        self.clicks[route.match_id].add((user.id, route))

    def saw(self, message: Message) -> None:
        found, text = routes_of(message), message.text
        labels = [each.get("label", "") for row in message.components for each in row.get("components", ())]
        cards = {VALUES.index(v) * 4 + MONSTERS.index(m) for v, m in _CARD.findall(" ".join([text, *labels]))}
        if not found:
            self.stray_cards += [text] * bool(cards and not message.viewer)
            return
        _, match_id, revision, _ = found[0]
        actions = {route.action for route in found}
        if match_id not in self.highest:
            self._current[message.channel] = match_id
            self._tables[message.channel].clear()
        if revision > self.highest.get(match_id, -1):
            self.highest[match_id] = revision
            self.on_news(match_id, revision)
        sight = self.sights[match_id][revision, message.viewer.id if message.viewer else EVERYONE]
        sight.cards |= cards
        sight.moves |= {route.argument for route in found if route.action == "play"}
        sight.choices |= bool(actions & {"play", "look"})
        if not message.viewer and actions & _ONLY_ON_TABLES and self._current[message.channel] == match_id:
            self._tables[message.channel].pop(message, None)
            self._tables[message.channel][message] = None

    def table(self, channel: Channel) -> Message | None:
        """Of the tables of the channel's newest match, the furthest on, and of those the one drawn last."""
        standing = [each for each in reversed(self._tables[channel]) if not each.deleted]
        return max(standing, key=lambda each: [route.revision for route in routes_of(each)[:1]], default=None)

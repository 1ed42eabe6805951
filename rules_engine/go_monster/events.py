"""What a move did. Cards, values and squares are numbers, as in `cards` and `city`."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from rules_engine.bits import contains
from rules_engine.game import Ended, Event
from rules_engine.go_monster.cards import VALUES, handed_over, suit_of, value_of
from rules_engine.go_monster.moves import decode
from rules_engine.go_monster.play import play
from rules_engine.go_monster.position import NO_VALUE, Position


@dataclass(frozen=True, slots=True)
class Asked(Event):
    """The player asked the seat `target` for a card of `value`."""

    value: int
    target: int
    card: int | None
    """The card handed over; None if `target` had none of that value."""

    @property
    def kind(self) -> str:
        return "missed" if self.card is None else "given"

    def update_memory(self, memory: set[str]) -> None:
        memory.add(_holds(self.seat, self.value))
        memory.discard(_holds(self.target, self.value))


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """The player drew from the pile. The draw is `lucky` if the card has the value just asked for."""

    card: int | None
    """The card drawn; None for those who did not see it."""
    asked: int | None
    """The value just asked for; None after an empty hand."""
    lucky: bool

    @property
    def kind(self) -> str:
        if self.lucky:
            return "lucky"
        return "empty_hand" if self.asked is None else "drew"

    def seen_by(self, seat: int | None) -> Self:
        return self if self.lucky or seat == self.seat else replace(self, card=None)


@dataclass(frozen=True, slots=True)
class Paired(Event):
    """A pair was played, and the monster of `card` went from `origin` to `stop`."""

    card: int
    partner: int
    origin: int
    stop: int

    def update_memory(self, memory: set[str]) -> None:
        memory.discard(_holds(self.seat, value_of(self.card)))


@dataclass(frozen=True, slots=True)
class Smashed(Event):
    """A monster smashed the building on `square`."""

    square: int


def events(before: Position, move: str, after: Position | None = None) -> list[Event]:
    """What `move` does, in order, secrets included. Raises IllegalMove. `after`, if known, saves playing it."""
    after = after or play(before, move)
    seat = before.turn
    parts = decode(move)
    found: list[Event]
    if parts.wait == "ask":
        card = handed_over(before.hands[parts.seat], parts.value)
        found = [Asked(seat, parts.value, parts.seat, card)]
    elif parts.wait == "draw":
        asked = None if before.asked == NO_VALUE else before.asked
        found = [Drew(seat, parts.card, asked, lucky=value_of(parts.card) == asked)]
    else:
        origin = before.monsters[suit_of(parts.card)]
        found = [Paired(seat, parts.card, parts.partner, origin, parts.stop)]
        if contains(before.buildings, parts.stop):
            found.append(Smashed(seat, parts.stop))
    if outcome := after.outcome:
        found.append(Ended(seat, outcome))
    return found


def values_shown(memory: Collection[str], seat: int) -> list[int]:
    """The values that `seat` has asked for and must still hold, by what `Event.update_memory` has gathered."""
    return [value for value in range(len(VALUES)) if _holds(seat, value) in memory] if memory else []


def _holds(seat: int, value: int) -> str:
    return f"{seat}:{VALUES[value]}"

"""What a move did. Cards, values and squares are numbers, as in `cards` and `city`."""

from dataclasses import dataclass, replace
from typing import Self

from rules_engine.game import Ended, Event
from rules_engine.go_monster.cards import handed_over
from rules_engine.go_monster.moves import decode
from rules_engine.go_monster.play import play
from rules_engine.go_monster.position import NO_VALUE, Position


@dataclass(frozen=True, slots=True)
class Asked(Event):
    value: int
    target: int
    card: int | None
    """The card handed over; None if `target` had none of that value."""

    @property
    def kind(self) -> str:
        return "missed" if self.card is None else "given"


@dataclass(frozen=True, slots=True)
class Drew(Event):
    card: int | None
    """None for those who did not see it."""
    asked: int | None
    """The value just asked for; None after an empty hand."""
    lucky: bool

    @property
    def kind(self) -> str:
        return "lucky" if self.lucky else "empty_hand" if self.asked is None else "drew"

    def seen_by(self, seat: int | None) -> Self:
        return self if self.lucky or seat == self.seat else replace(self, card=None)


@dataclass(frozen=True, slots=True)
class Paired(Event):
    """The monster of `card` went from `origin` to `stop`."""

    card: int
    partner: int
    origin: int
    stop: int


@dataclass(frozen=True, slots=True)
class Smashed(Event):
    square: int


def events(before: Position, move: str, after: Position | None = None) -> list[Event]:
    after = after or play(before, move)
    seat = before.turn
    wait, first, second, stop = decode(move)
    found: list[Event]
    if wait == "ask":
        found = [Asked(seat, first, second, handed_over(before.hands[second], first))]
    elif wait == "draw":
        found = [Drew(seat, first, None if before.asked == NO_VALUE else before.asked, first // 4 == before.asked)]
    else:
        found = [Paired(seat, first, second, before.monsters[first % 4], stop)]
        if before.buildings >> stop & 1:
            found.append(Smashed(seat, stop))
    if outcome := after.outcome:
        found.append(Ended(seat, outcome))
    return found

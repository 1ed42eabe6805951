"""What a move did. Squares are numbers, as in `squares`, and sizes count from 0."""

from dataclasses import dataclass

from rules_engine.bits import members
from rules_engine.game import Ended, Event
from rules_engine.little_big_fish.moves import MOVES, PASS, TOKENS
from rules_engine.little_big_fish.play import play
from rules_engine.little_big_fish.position import LARGE, SMALL, Position
from rules_engine.little_big_fish.sea import BIRTH, OPEN, SURPRISE
from rules_engine.little_big_fish.squares import ADJACENT


@dataclass(frozen=True, slots=True)
class Placed(Event):
    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Swam(Event):
    origin: int
    target: int
    size: int

    @property
    def via_wreck(self) -> bool:
        return not ADJACENT[self.origin] >> self.target & 1

    @property
    def kind(self) -> str:
        return "wreck" if self.via_wreck else "swam"


@dataclass(frozen=True, slots=True)
class Ate(Event):
    square: int
    size: int


@dataclass(frozen=True, slots=True)
class Reached(Event):
    """A square acts: `effect` is plankton, birth or surprise."""

    square: int
    effect: str

    @property
    def kind(self) -> str:
        return self.effect


@dataclass(frozen=True, slots=True)
class Fizzled(Event):
    """A square or token did nothing: `reason` is spent, largest, no_figure, no_small or no_room."""

    square: int
    reason: str


@dataclass(frozen=True, slots=True)
class Grew(Event):
    square: int
    size: int
    plankton: str | None
    """The colour that was spent; None for the surprise token."""


@dataclass(frozen=True, slots=True)
class Skipped(Event):
    square: int


@dataclass(frozen=True, slots=True)
class Born(Event):
    square: int


@dataclass(frozen=True, slots=True)
class Drew(Event):
    token: str

    @property
    def kind(self) -> str:
        return f"token_{self.token}"


@dataclass(frozen=True, slots=True)
class Spun(Event):
    quadrant: int
    quarters: int


@dataclass(frozen=True, slots=True)
class Hooked(Event):
    square: int
    owner: int
    size: int


@dataclass(frozen=True, slots=True)
class Passed(Event):
    pass


def events(before: Position, move: str, after: Position | None = None) -> list[Event]:
    after = after or play(before, move)
    seat, at = before.turn, before.at
    wait, first, second = MOVES[move]
    found: list[Event]
    match wait:
        case "step":
            found = [Passed(seat)] if move == PASS else _step(before, first, second, after)
        case "plankton":
            found = [Grew(seat, at, after.size(at), before.sea.terrain[at]) if first else Skipped(seat, at)]
        case "birth":
            found = [Born(seat, first)]
        case "surprise":
            found = _token(before, list(TOKENS.values())[first], after)
        case "whirlpool":
            found = [Spun(seat, first, second)]
        case "fisherman":
            found = [Hooked(seat, at, seat, before.size(at)), Hooked(seat, first, 1 - seat, before.size(first))]
        case _:
            found = [Placed(seat, tuple(members(first)))]
    if outcome := after.outcome:
        found.append(Ended(seat, outcome))
    return found


def _step(before: Position, origin: int, target: int, after: Position) -> list[Event]:
    seat, terrain = before.turn, before.sea.terrain[target]
    found: list[Event] = [Swam(seat, origin, target, before.size(origin))]
    if before.fish(target):
        found.append(Ate(seat, target, before.size(target)))
        if after.outcome:
            return found
    if after.wait in ("plankton", "birth", "surprise"):
        found.append(Reached(seat, target, after.wait))
    elif terrain == BIRTH:
        found.append(_no_birth(after, seat, target))
    elif terrain in before.plankton[seat]:
        found.append(_no_growth(after, seat, target))
    elif terrain not in (OPEN, SURPRISE):
        found.append(Fizzled(seat, target, "spent"))
    return found


def _token(before: Position, token: str, after: Position) -> list[Event]:
    seat, at = before.turn, before.at
    found: list[Event] = [Drew(seat, token)]
    if token == "grow":
        found.append(Grew(seat, at, after.size(at), None) if before.can_grow(at) else _no_growth(before, seat, at))
    elif token == "birth" and after.wait != "birth":
        found.append(_no_birth(before, seat, at))
    elif token == "fisherman" and after.wait != "fisherman":
        found.append(Hooked(seat, at, seat, before.size(at)))
    return found


def _no_growth(position: Position, seat: int, square: int) -> Fizzled:
    return Fizzled(seat, square, "largest" if position.size(square) == LARGE else "no_figure")


def _no_birth(position: Position, seat: int, square: int) -> Fizzled:
    return Fizzled(seat, square, "no_room" if position.reserve(seat, SMALL) else "no_small")

"""What a move did. Squares are numbers, as in `squares`, and sizes count from 0."""

from dataclasses import dataclass

from rules_engine.bits import contains, members
from rules_engine.game import Ended, Event
from rules_engine.little_big_fish.moves import MOVES, PASS, TOKENS
from rules_engine.little_big_fish.play import play
from rules_engine.little_big_fish.position import LARGE, SMALL, Position
from rules_engine.little_big_fish.sea import BIRTH, OPEN, SURPRISE
from rules_engine.little_big_fish.squares import ADJACENT


@dataclass(frozen=True, slots=True)
class Placed(Event):
    """A player put their first three fish on the board."""

    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Swam(Event):
    """A fish took one step."""

    origin: int
    target: int
    size: int

    @property
    def via_wreck(self) -> bool:
        return not contains(ADJACENT[self.origin], self.target)

    @property
    def kind(self) -> str:
        return "wreck" if self.via_wreck else "swam"


@dataclass(frozen=True, slots=True)
class Ate(Event):
    """A fish ate the enemy of `size` that was on `square`."""

    square: int
    size: int


@dataclass(frozen=True, slots=True)
class Reached(Event):
    """A fish reached a square that acts on it: `effect` is plankton, birth or surprise."""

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
    """The fish on `square` grew to `size`."""

    square: int
    size: int
    plankton: str | None
    """The colour that was spent; None for the surprise token."""


@dataclass(frozen=True, slots=True)
class Skipped(Event):
    """The player chose not to grow the fish on `square`."""

    square: int


@dataclass(frozen=True, slots=True)
class Born(Event):
    """A small fish was born on `square`."""

    square: int


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """A surprise token came out of the bag: birth, fisherman, grow or whirlpool."""

    token: str

    @property
    def kind(self) -> str:
        return f"token_{self.token}"


@dataclass(frozen=True, slots=True)
class Spun(Event):
    """A whirlpool turned the tile in `quadrant` clockwise."""

    quadrant: int
    quarters: int


@dataclass(frozen=True, slots=True)
class Hooked(Event):
    """The fisherman took a fish of `owner` off the board."""

    square: int
    owner: int
    size: int


@dataclass(frozen=True, slots=True)
class Passed(Event):
    """The player had no step to take."""


def events(before: Position, move: str, after: Position | None = None) -> list[Event]:
    """What `move` does, in order. Raises IllegalMove. `after`, if known, saves playing it."""
    after = after or play(before, move)
    seat = before.turn
    at = before.at
    parts = MOVES[move]
    found: list[Event]
    match parts.wait:
        case "step" if move == PASS:
            found = [Passed(seat)]
        case "step":
            found = _step(before, parts.origin, parts.target, after)
        case "plankton" if parts.grows:
            found = [Grew(seat, at, after.size(at), plankton=before.sea.terrain[at])]
        case "plankton":
            found = [Skipped(seat, at)]
        case "birth":
            found = [Born(seat, parts.square)]
        case "surprise":
            found = _token(before, TOKENS[parts.token], after)
        case "whirlpool":
            found = [Spun(seat, parts.quadrant, parts.quarters)]
        case "fisherman":
            found = [
                Hooked(seat, at, owner=seat, size=before.size(at)),
                Hooked(seat, parts.square, owner=1 - seat, size=before.size(parts.square)),
            ]
        case _:
            found = [Placed(seat, tuple(members(parts.squares)))]
    if outcome := after.outcome:
        found.append(Ended(seat, outcome))
    return found


def _step(before: Position, origin: int, target: int, after: Position) -> list[Event]:
    seat = before.turn
    terrain = before.sea.terrain[target]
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
    seat = before.turn
    at = before.at
    found: list[Event] = [Drew(seat, token)]
    if token == "grow" and before.can_grow(at):
        found.append(Grew(seat, at, after.size(at), plankton=None))
    elif token == "grow":
        found.append(_no_growth(before, seat, at))
    elif token == "birth" and after.wait != "birth":
        found.append(_no_birth(before, seat, at))
    elif token == "fisherman" and after.wait != "fisherman":
        found.append(Hooked(seat, at, seat, before.size(at)))
    return found


def _no_growth(position: Position, seat: int, square: int) -> Fizzled:
    return Fizzled(seat, square, "largest" if position.size(square) == LARGE else "no_figure")


def _no_birth(position: Position, seat: int, square: int) -> Fizzled:
    return Fizzled(seat, square, "no_room" if position.reserve(seat, SMALL) else "no_small")

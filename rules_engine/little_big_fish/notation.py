"""A position as one line of text, and back."""

import re

from rules_engine.bits import contains, members
from rules_engine.fields import look_up, number, require, split
from rules_engine.little_big_fish.moves import MOVES, STARTS
from rules_engine.little_big_fish.position import (
    CATCH_TO_WIN,
    LARGE,
    MEDIUM,
    NOWHERE,
    QUIET_LIMIT,
    SIDES,
    SIZES,
    SMALL,
    STOCK,
    Position,
)
from rules_engine.little_big_fish.sea import BIRTH, PLANKTON, SURPRISE, Sea
from rules_engine.little_big_fish.squares import NAMES, SQUARES

_FIELDS = ("tiles", "orange", "pink", "turn", "steps", "wait", "eaten", "plankton", "bag", "quiet", "floor")
_TILES = {f"{tile}{quarters}": (tile, quarters) for tile in PLANKTON for quarters in range(4)}
_FISH = {letter + name: (size, square) for size, letter in enumerate(SIZES) for name, square in SQUARES.items()}
_WAITS = {wait: (wait, NOWHERE) for wait in ("start", "step", "whirlpool", "over")} | {
    f"{wait}@{name}": (wait, square)
    for wait in ("plankton", "birth", "surprise", "fisherman")
    for name, square in SQUARES.items()
}
_EATEN = re.compile("S*M*L*")
_PLANKTON = re.compile("B?G?R?Y?")
_BAG = re.compile("B{0,2}F{0,2}G{0,2}W{0,2}")


def write(position: Position) -> str:
    sea, orange, pink, _, _, turn, steps, wait, at, eaten, plankton, bag, quiet, floor = position

    def school(fish: int) -> str:
        return ",".join([SIZES[position.size(square)] + NAMES[square] for square in members(fish)]) or "-"

    if at != NOWHERE:
        wait = f"{wait}@{NAMES[at]}"
    return (
        f"lbf tiles={sea} orange={school(orange)} pink={school(pink)} turn={SIDES[turn]} steps={steps}"
        f" wait={wait} eaten={eaten[0] or '-'},{eaten[1] or '-'}"
        f" plankton={plankton[0] or '-'},{plankton[1] or '-'} bag={bag} quiet={quiet} floor={floor}"
    )


def read(text: str) -> Position:
    """The position that `text` spells. Raises a ValueError that names the field at fault."""
    tiles, orange, pink, turn, steps, wait, eaten, plankton, bag, quiet, floor = split(text, "lbf", _FIELDS)
    layout = tuple([look_up(word, _TILES, "tiles", "a tile and its turns, such as B0") for word in tiles.split(",")])
    require(sorted(tile for tile, _ in layout) == list(PLANKTON), "tiles", "B, G, R and Y must each be there once")
    sea = Sea.of(layout)
    by_size = [0, 0, 0]
    orange_fish = _school(orange, "orange", sea, by_size)
    pink_fish = _school(pink, "pink", sea, by_size)
    require(bag and _BAG.fullmatch(bag), "bag", "must be one or more tokens of BBFFGGWW, in that order")
    seat = look_up(turn, {"orange": 0, "pink": 1}, "turn", "orange or pink")
    steps_left = number(steps, 2, "steps")
    decision, at = look_up(wait, _WAITS, "wait", "a decision, such as step or birth@c2")
    position = Position(
        sea=sea,
        orange=orange_fish,
        pink=pink_fish,
        medium=by_size[MEDIUM],
        large=by_size[LARGE],
        turn=seat,
        steps=steps_left,
        wait=decision,
        at=at,
        eaten=_pair(eaten, _EATEN, "eaten", "sizes in the order SML"),
        plankton=_pair(plankton, _PLANKTON, "plankton", "colours in the order BGRY"),
        bag=bag,
        quiet=number(quiet, QUIET_LIMIT, "quiet"),
        floor=number(floor, 1, "floor"),
    )
    _check_figures(position)
    _check_wait(position)
    return position


def _school(text: str, field: str, sea: Sea, by_size: list[int]) -> int:
    """One side's squares. Each fish is also added to `by_size`, a bit set for each size that both sides share."""
    if text == "-":
        return 0
    school = 0
    for word in text.split(","):
        size, square = look_up(word, _FISH, field, "a fish, such as Sa1")
        bit = 1 << square
        if bit & (by_size[SMALL] | by_size[MEDIUM] | by_size[LARGE]):
            raise ValueError(f"{field}: two fish are on {NAMES[square]}")
        if bit & sea.wrecks:
            raise ValueError(f"{field}: {word} is on a wreck")
        if bit < school:
            raise ValueError(f"{field}: {word} is out of order")
        school |= bit
        by_size[size] |= bit
    return school


def _pair(text: str, pattern: re.Pattern[str], field: str, expected: str) -> tuple[str, str]:
    """Orange's letters and pink's, from a field such as `SM,-`."""
    sides = text.split(",")
    if len(sides) != 2 or not all(side == "-" or (side and pattern.fullmatch(side)) for side in sides):
        raise ValueError(f"{field}: must be two lists of {expected}, each - if empty")
    return sides[0].strip("-"), sides[1].strip("-")


def _check_figures(position: Position) -> None:
    """Refuse more fish than the box holds, or than can be eaten in a game."""
    for seat, side in enumerate(SIDES):
        for size, letter in enumerate(SIZES):
            if position.reserve(seat, size) < 0:
                field = "eaten" if position.eaten[1 - seat].count(letter) > STOCK[size] else side
                raise ValueError(f"{field}: {side} owns only {STOCK[size]} {letter}, on the board and eaten together")
    fewer, more = sorted(len(catch) for catch in position.eaten)
    require(fewer < CATCH_TO_WIN and more <= CATCH_TO_WIN, "eaten", "the game ends at the first side's fifth fish")


def _check_wait(position: Position) -> None:
    """Refuse a position that waits for something that the rest of it rules out."""
    wait = position.wait
    if wait == "start":
        _check_start(position)
        return
    if wait == "over":
        require(position.ending(), "wait", "over, but nothing has ended the game")
        return
    require(not position.ending(), "wait", "must be over: eaten, quiet, or the floor has ended the game")
    possible_steps = (1, 2) if wait == "step" else (0, 1)
    require(position.steps in possible_steps, "steps", "does not fit what the game is waiting for")
    if position.at != NOWHERE:
        require(_can_be_pending(position), "wait", f"no {wait} can be pending on {NAMES[position.at]}")


def _check_start(position: Position) -> None:
    require(position.steps == 2, "steps", "must be 2 during the start")
    if position.turn == 0:
        orange_fits = position.orange == 0
    else:
        orange_fits = any(position.orange == MOVES[start].squares for start in STARTS[0])
    nothing_else = not (position.pink | position.medium | position.large) and position.eaten == ("", "")
    require(orange_fits and nothing_else, "wait", "start needs a sea with only earlier opening fish on it")
    require(position.quiet == 0, "quiet", "must be 0 during the start")


def _can_be_pending(position: Position) -> bool:
    """Whether the side to act has a fish on `at`, and that square could have set off what is awaited."""
    at = position.at
    if not contains(position.school(position.turn), at):
        return False
    terrain = position.sea.terrain[at]
    match position.wait:
        case "plankton":
            return terrain in position.plankton[position.turn] and position.can_grow(at)
        case "birth":
            return terrain in (BIRTH, SURPRISE) and position.birth_squares(at) != 0
        case "fisherman":
            return terrain == SURPRISE and position.hookable(at) != 0
    return terrain == SURPRISE

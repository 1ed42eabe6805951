"""A position as one line of text, and back."""

import re

from rules_engine.bits import members
from rules_engine.fields import look_up, number, require, split
from rules_engine.little_big_fish.moves import MOVES, STARTS
from rules_engine.little_big_fish.position import CATCH_TO_WIN, NOWHERE, QUIET_LIMIT, SIDES, SIZES, STOCK, Position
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
_EATEN, _PLANKTON, _BAG = map(re.compile, ("S*M*L*", "B?G?R?Y?", "B{0,2}F{0,2}G{0,2}W{0,2}"))


def write(position: Position) -> str:
    sea, orange, pink, _, _, turn, steps, wait, at, eaten, plankton, bag, quiet, floor = position

    def school(fish: int) -> str:
        return ",".join([SIZES[position.size(square)] + NAMES[square] for square in members(fish)]) or "-"

    return (
        f"lbf tiles={sea} orange={school(orange)} pink={school(pink)} turn={SIDES[turn]} steps={steps}"
        f" wait={wait if at == NOWHERE else f'{wait}@{NAMES[at]}'} eaten={eaten[0] or '-'},{eaten[1] or '-'}"
        f" plankton={plankton[0] or '-'},{plankton[1] or '-'} bag={bag} quiet={quiet} floor={floor}"
    )


def read(text: str) -> Position:
    tiles, orange, pink, turn, steps, wait, eaten, plankton, bag, quiet, floor = split(text, "lbf", _FIELDS)
    layout = tuple([look_up(word, _TILES, "tiles", "a tile and its turns, such as B0") for word in tiles.split(",")])
    require(sorted(tile for tile, _ in layout) == list(PLANKTON), "tiles", "B, G, R and Y must each be there once")
    sea = Sea.of(layout)
    sized = [0, 0, 0]
    schools = _school(orange, "orange", sea, sized), _school(pink, "pink", sea, sized)
    require(bag and _BAG.fullmatch(bag), "bag", "must be one or more tokens of BBFFGGWW, in that order")
    position = Position(
        sea,
        *schools,
        sized[1],
        sized[2],
        look_up(turn, {"orange": 0, "pink": 1}, "turn", "orange or pink"),
        number(steps, 2, "steps"),
        *look_up(wait, _WAITS, "wait", "a decision, such as step or birth@c2"),
        _pair(eaten, _EATEN, "eaten", "sizes in the order SML"),
        _pair(plankton, _PLANKTON, "plankton", "colours in the order BGRY"),
        bag,
        number(quiet, QUIET_LIMIT, "quiet"),
        number(floor, 1, "floor"),
    )
    _check_figures(position)
    _check_wait(position)
    return position


def _school(text: str, field: str, sea: Sea, sized: list[int]) -> int:
    """One side's squares. Each fish is also entered in `sized`, which both sides share."""
    school = 0
    for word in text.split(",") if text != "-" else ():
        size, square = look_up(word, _FISH, field, "a fish, such as Sa1")
        bit = 1 << square
        if bit & (sized[0] | sized[1] | sized[2]):
            raise ValueError(f"{field}: two fish are on {NAMES[square]}")
        if bit & sea.wrecks or bit < school:
            raise ValueError(f"{field}: {word} is {'on a wreck' if bit & sea.wrecks else 'out of order'}")
        school |= bit
        sized[size] |= bit
    return school


def _pair(text: str, pattern: re.Pattern[str], field: str, expected: str) -> tuple[str, str]:
    sides = text.split(",")
    if len(sides) != 2 or not all(side == "-" or (side and pattern.fullmatch(side)) for side in sides):
        raise ValueError(f"{field}: must be two lists of {expected}, each - if empty")
    return sides[0].strip("-"), sides[1].strip("-")


def _check_figures(position: Position) -> None:
    for seat, side in enumerate(SIDES):
        for size, letter in enumerate(SIZES):
            if position.reserve(seat, size) < 0:
                field = "eaten" if position.eaten[1 - seat].count(letter) > STOCK[size] else side
                raise ValueError(f"{field}: {side} owns only {STOCK[size]} {letter}, on the board and eaten together")
    catches = sorted(map(len, position.eaten))
    require(catches[0] < CATCH_TO_WIN >= catches[1], "eaten", "the game ends at the first side's fifth fish")


def _check_wait(position: Position) -> None:
    wait, at, turn = position.wait, position.at, position.turn
    if wait == "start":
        require(position.steps == 2, "steps", "must be 2 during the start")
        placed = [MOVES[start].first for start in STARTS[0]] if turn else [0]
        empty = not position.pink | position.medium | position.large and position.eaten == ("", "")
        require(empty and position.orange in placed, "wait", "start needs a sea with only earlier opening fish on it")
        require(position.quiet == 0, "quiet", "must be 0 during the start")
        return
    if wait == "over":
        require(position.verdict(), "wait", "over, but nothing has ended the game")
        return
    require(not position.verdict(), "wait", "must be over: eaten, quiet, or the floor has ended the game")
    require(position.steps != (0 if wait == "step" else 2), "steps", "does not fit what the game is waiting for")
    if at != NOWHERE:
        terrain = position.sea.terrain[at]
        possible = {
            "plankton": terrain in position.plankton[turn] and position.can_grow(at),
            "birth": terrain in (BIRTH, SURPRISE) and position.cradles(at),
            "surprise": terrain == SURPRISE,
            "fisherman": terrain == SURPRISE and position.hookable(at),
        }[wait]
        require(position.school(turn) >> at & 1 and possible, "wait", f"no {wait} can be pending on {NAMES[at]}")

"""What a move does to a position."""

from typing import TypeVar

from rules_engine.bits import members
from rules_engine.little_big_fish import legal
from rules_engine.little_big_fish.moves import MOVES, TOKENS
from rules_engine.little_big_fish.position import FULL_BAG, NOWHERE, QUIET_LIMIT, SIZES, Position
from rules_engine.little_big_fish.refusals import refusal
from rules_engine.little_big_fish.sea import BIRTH, OPEN, SURPRISE
from rules_engine.little_big_fish.squares import TILE_MASKS, spun

P = TypeVar("P", bound=Position)
_LETTERS = tuple(TOKENS)
_ORANGE, _MEDIUM, _WAIT, _PLANKTON, _BAG = map(Position._fields.index, ("orange", "medium", "wait", "plankton", "bag"))
_build = tuple.__new__  # A third of the time of calling the class, and a tenth of `_replace`.


def play(position: P, move: str) -> P:
    wait, first, second = MOVES.get(move, ("", 0, 0))
    if wait != position.wait:
        raise refusal(position, move)
    if wait == "step" and first != NOWHERE:
        return _step(position, move, first, second)
    match wait:
        case "plankton":
            return _feed(position) if first else go_on(position)
        case "birth" if position.cradles(position.at) >> first & 1:
            return go_on(_add(position, 1 << first))
        case "surprise" if _LETTERS[first] in position.bag:
            return _draw(position, _LETTERS[first])
        case "whirlpool":
            return _spin(position, first, second)
        case "fisherman" if position.hookable(position.at) >> first & 1:
            return _remove(position, 1 << first | 1 << position.at)
        case "start" if second == position.turn:
            return _add(position, first)._replace(turn=1 - second, wait="step" if second else "start")
        case "step" if not legal.steps(position):
            return go_on(position._replace(steps=0))
    raise refusal(position, move)


def _step(before: P, move: str, origin: int, target: int) -> P:
    sea, orange, pink, medium, large, turn, steps, _, _, eaten, plankton, bag, quiet, floor = before
    own, enemy = (pink, orange) if turn else (orange, pink)
    fish, goal = 1 << origin, 1 << target
    if fish & medium:
        routes, blocked = sea.steps, own | large
        medium = medium ^ fish | goal
    elif fish & large:
        routes, blocked = sea.steps, own
        medium, large = medium & ~goal, large ^ fish | goal
    else:
        routes, blocked = sea.small_steps, own | medium | large
    if not fish & own or goal & blocked or (goal, move) not in routes[origin]:
        raise refusal(before, move)
    own ^= fish | goal
    if capture := goal & enemy:
        enemy ^= goal
        catch = "".join(sorted(eaten[turn] + SIZES[before.size(target)], key=SIZES.index))
        eaten, quiet = _for_seat(eaten, turn, catch), 0
    orange, pink = (enemy, own) if turn else (own, enemy)
    terrain = sea.terrain[target]
    if steps == 1 and terrain == OPEN and not capture and quiet + 1 < QUIET_LIMIT:
        # The commonest end of a turn, without building the position in between.
        return _build(
            type(before),
            (sea, orange, pink, medium, large, 1 - turn, 2, "step", NOWHERE, eaten, plankton, bag, quiet + 1, floor),
        )
    after = _build(
        type(before),
        (sea, orange, pink, medium, large, turn, steps - 1, "step", NOWHERE, eaten, plankton, bag, quiet, floor),
    )
    if capture and after.verdict():
        return _await(after, "over")
    if terrain != OPEN:
        if terrain == SURPRISE:
            return _await(after, "surprise", target)
        if terrain == BIRTH and after.cradles(target):
            return _await(after, "birth", target)
        if terrain in plankton[turn] and after.can_grow(target):
            return _await(after, "plankton", target)
    return after if steps == 2 else go_on(after)


def _changed(position: P, field: int, *values: object) -> P:
    """Like `_replace`, for a run of fields that begins at `field`."""
    return _build(type(position), position[:field] + values + position[field + len(values) :])


def _await(position: P, wait: str, at: int = NOWHERE) -> P:
    return _changed(position, _WAIT, wait, at)


def go_on(position: P) -> P:
    """An effect is complete: on to the second step, or to the other player."""
    sea, orange, pink, medium, large, turn, steps, _, _, eaten, plankton, bag, quiet, floor = position
    wait = "step"
    if not steps:
        quiet += 1
        if quiet >= QUIET_LIMIT:
            wait = "over"
        else:
            turn, steps = 1 - turn, 2
    return _build(
        type(position),
        (sea, orange, pink, medium, large, turn, steps, wait, NOWHERE, eaten, plankton, bag, quiet, floor),
    )


def _for_seat(pair: tuple[str, str], seat: int, value: str) -> tuple[str, str]:
    return (pair[0], value) if seat else (value, pair[1])


def _add(position: P, squares: int) -> P:
    return _changed(position, _ORANGE + position.turn, position.school(position.turn) | squares)


def _grow(position: P) -> P:
    fish = 1 << position.at
    return go_on(_changed(position, _MEDIUM, position.medium ^ fish, position.large | position.medium & fish))


def _feed(position: P) -> P:
    left = position.plankton[position.turn].replace(position.sea.terrain[position.at], "")
    return _grow(_changed(position, _PLANKTON, _for_seat(position.plankton, position.turn, left)))


def _draw(position: P, token: str) -> P:
    position, at = _changed(position, _BAG, position.bag.replace(token, "", 1) or FULL_BAG), position.at
    if token == "W":
        return _await(position, "whirlpool")
    if token == "F":
        return _await(position, "fisherman", at) if position.hookable(at) else _remove(position, 1 << at)
    if token == "B":
        return _await(position, "birth", at) if position.cradles(at) else go_on(position)
    return _grow(position) if position.can_grow(at) else go_on(position)


def _remove(position: P, squares: int) -> P:
    after = _build(type(position), (position.sea, *[fish & ~squares for fish in position[1:5]], *position[5:]))
    return _await(after, "over") if after.verdict() else go_on(after)


def _spin(position: P, quadrant: int, quarters: int) -> P:
    turned = [fish & ~TILE_MASKS[quadrant] for fish in position[1:5]]
    for square in members((position.orange | position.pink) & TILE_MASKS[quadrant]):
        target = spun(square, quadrant, quarters)
        for index, fish in enumerate(position[1:5]):
            turned[index] |= (fish >> square & 1) << target
    return go_on(_build(type(position), (position.sea.spin(quadrant, quarters), *turned, *position[5:])))

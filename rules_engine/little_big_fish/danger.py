"""Where a side could swim, and what it could eat, in one turn.

A turn here is two steps, with every choice of growth and birth in between. It is not followed past a surprise square,
because what happens there depends on the bag.
"""

from collections.abc import Iterator

from rules_engine.bits import members
from rules_engine.little_big_fish import legal
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.play import play
from rules_engine.little_big_fish.position import MEDIUM, NOWHERE, SMALL, Position
from rules_engine.little_big_fish.sea import BIRTH, PLANKTON, SURPRISE, Sea
from rules_engine.little_big_fish.squares import ADJACENT


def reach(state: Position, seat: int) -> dict[int, int]:
    """The squares that `seat` could step on if its turn began now, each with the largest size that could get there.

    A size is that of the fish as it arrives, before it grows on that square. A finished game has no such squares.
    """
    if state.wait == "over":
        return {}
    start = _turn_of(state, seat)
    positions = [start]
    for move in legal.steps(start):
        positions.extend(_before_second_step(start, move))

    largest: dict[int, int] = {}
    for position in positions:
        for move in legal.steps(position):
            step = MOVES[move]
            largest[step.target] = max(position.size(step.origin), largest.get(step.target, SMALL))
    return largest


def exposed(state: Position, seat: int) -> int:
    """The set of the fish of `seat` that the enemy could eat if the enemy's turn began now."""
    if state.wait == "over":
        return 0
    start = _turn_of(state, 1 - seat)
    first_steps = legal.steps(start)
    school = state.school(seat)
    safe = school & ~_targets(first_steps)

    # A first step opens no way to prey for the fish that stay still. So it matters only if the fish that takes it, or
    # one that is born of it, ends within a step of a fish that still seems safe.
    for move in first_steps:
        if _might_eat_next(start, move) & safe:
            for position in _before_second_step(start, move):
                safe &= ~_targets(legal.steps(position))
    return school & ~safe


def _turn_of(state: Position, seat: int) -> Position:
    return state._replace(turn=seat, steps=2, wait="step", at=NOWHERE)


def _before_second_step(start: Position, first_step: str) -> Iterator[Position]:
    """Each position from which a second step can follow. There is none after a surprise or the end of the game."""
    after = play(start, first_step)
    if after.wait == "step":
        yield after
    elif after.wait in ("plankton", "birth"):
        for choice in legal.moves(after):
            yield play(after, choice)


def _targets(steps: list[str]) -> int:
    targets = 0
    for move in steps:
        targets |= 1 << MOVES[move].target
    return targets


def _might_eat_next(start: Position, first_step: str) -> int:
    """A quick overestimate of the squares where the fish that takes `first_step`, or its young, could then eat."""
    sea = start.sea
    step = MOVES[first_step]
    terrain = sea.terrain[step.target]
    if terrain == SURPRISE:
        return 0
    size = start.size(step.origin)
    if terrain in PLANKTON:
        size += 1
    squares = _one_step_from(sea, step.target) & _no_bigger_than(start, size)
    if terrain == BIRTH:
        for newborn in members(ADJACENT[step.target] & ~sea.wrecks):
            squares |= _one_step_from(sea, newborn) & _no_bigger_than(start, SMALL)
    return squares


def _one_step_from(sea: Sea, square: int) -> int:
    """Where a small fish could go, which includes wherever a bigger one could."""
    squares = 0
    for target, _ in sea.small_steps[square]:
        squares |= target
    return squares


def _no_bigger_than(position: Position, size: int) -> int:
    """The squares that hold no fish bigger than `size`."""
    if size == SMALL:
        return ~(position.medium | position.large)
    return ~position.large if size == MEDIUM else ~0

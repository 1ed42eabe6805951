"""Where a side could swim, and what it could eat, in one turn.

A turn here is two steps, with every choice of growth and birth in between. Only `exposed_to_luck` follows it past
a surprise square, because what happens there depends on the bag.
"""

from collections.abc import Iterator

from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish import legal
from rules_engine.little_big_fish.moves import MOVES, SPINS
from rules_engine.little_big_fish.play import play
from rules_engine.little_big_fish.position import MEDIUM, NOWHERE, SMALL, Position
from rules_engine.little_big_fish.sea import BIRTH, PLANKTON, SURPRISE, Sea
from rules_engine.little_big_fish.squares import ADJACENT, spun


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


def exposed_to_luck(state: Position, seat: int) -> int:
    """The set of the fish of `seat` that the enemy could eat or hook in that turn, but only by way of a surprise."""
    if state.wait == "over":
        return 0
    start = _turn_of(state, 1 - seat)
    lost = _hookable_next(start)
    for first_step in legal.steps(start):
        for position in _before_second_step(start, first_step):
            lost |= _hookable_next(position)
        for choice, position in _after_surprise(play(start, first_step)):
            prey = _targets(legal.steps(position)) | _hookable_next(position)
            if spin := SPINS.get(choice):  # Back to where those squares are now.
                prey = mask_of(spun(square, spin.quadrant, 4 - spin.quarters) for square in members(prey))
            lost |= prey
    return lost & state.school(seat) & ~exposed(state, seat)


def _after_surprise(position: Position) -> Iterator[tuple[str, Position]]:
    """If a token is to be drawn: each position from which a second step can follow, with the move that led to it."""
    for token, _ in legal.chances(position):
        drawn = play(position, token)
        if drawn.wait == "step":
            yield token, drawn
            continue
        for choice in legal.moves(drawn):
            if (chosen := play(drawn, choice)).wait == "step":
                yield choice, chosen


def _hookable_next(position: Position) -> int:
    """The enemies that the fisherman could take, if the next step is onto a surprise and draws him."""
    prey = 0
    for move in legal.steps(position) if "F" in position.bag else ():
        if position.sea.terrain[MOVES[move].target] == SURPRISE:
            after = play(position, move)
            prey |= after.hookable(after.at) if after.wait == "surprise" else 0
    return prey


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

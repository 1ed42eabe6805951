"""What a move does to a position."""

from typing import TypeVar

from rules_engine.bits import contains, members
from rules_engine.little_big_fish import legal
from rules_engine.little_big_fish.moves import MOVES, TOKENS
from rules_engine.little_big_fish.position import FULL_BAG, NOWHERE, QUIET_LIMIT, SIZES, Position
from rules_engine.little_big_fish.refusals import refusal
from rules_engine.little_big_fish.sea import BIRTH, OPEN, SURPRISE
from rules_engine.little_big_fish.squares import TILE_MASKS, spun

P = TypeVar("P", bound=Position)

_SEA = Position._fields.index("sea")
_ORANGE = Position._fields.index("orange")
_MEDIUM = Position._fields.index("medium")
_WAIT = Position._fields.index("wait")
_PLANKTON = Position._fields.index("plankton")
_BAG = Position._fields.index("bag")

# `_build(type(position), fields)` makes a position in a third of the time of calling its class, and a tenth of
# `_replace`. A search spends most of its time in this module, which is why the fields are spelled out so often.
_build = tuple.__new__


def play(position: P, move: str) -> P:
    """Return the position after `move`. Raises IllegalMove."""
    parts = MOVES.get(move)
    if parts is None:
        raise refusal(position, move)
    wait, origin, target = parts  # Quicker than the properties, for the commonest kind of move.
    if wait != position.wait:
        raise refusal(position, move)
    if wait == "step" and origin != NOWHERE:
        return _step(position, move, origin, target)
    match wait:
        case "plankton":
            return _feed(position) if parts.grows else finish_effect(position)
        case "birth" if contains(position.birth_squares(position.at), parts.square):
            return finish_effect(_add_fish(position, 1 << parts.square))
        case "surprise" if parts.token in position.bag:
            return _draw(position, parts.token)
        case "whirlpool":
            return _spin(position, parts.quadrant, parts.quarters)
        case "fisherman" if contains(position.hookable(position.at), parts.square):
            return _remove_fish(position, 1 << parts.square | 1 << position.at)
        case "start" if parts.seat == position.turn:
            return _start(position, parts.squares)
        case "step" if not legal.steps(position):  # A pass.
            return finish_effect(position._replace(steps=0))
    raise refusal(position, move)


def _start(position: P, squares: int) -> P:
    """Orange places its fish, then pink, and then orange takes the first turn."""
    placed = _add_fish(position, squares)
    if position.turn == 0:
        return placed._replace(turn=1)
    return placed._replace(turn=0, wait="step")


def _step(before: P, move: str, origin: int, target: int) -> P:
    """Swim, eat, then let the square act. It is one long function because every call here slows the search."""
    sea, orange, pink, medium, large, turn, steps, _, _, eaten, plankton, bag, quiet, floor = before
    own = pink if turn else orange
    enemy = orange if turn else pink
    origin_bit = 1 << origin
    target_bit = 1 << target

    # The fish takes its size along, in place of the size of whatever it eats.
    if origin_bit & medium:
        routes = sea.steps
        blocked = own | large
        medium = (medium ^ origin_bit) | target_bit
    elif origin_bit & large:
        routes = sea.steps
        blocked = own
        medium &= ~target_bit
        large = (large ^ origin_bit) | target_bit
    else:
        routes = sea.small_steps
        blocked = own | medium | large
    if not origin_bit & own or target_bit & blocked or (target_bit, move) not in routes[origin]:
        raise refusal(before, move)

    own ^= origin_bit | target_bit
    capture = target_bit & enemy
    if capture:
        enemy ^= target_bit
        catch = sorted(eaten[turn] + SIZES[before.size(target)], key=SIZES.index)
        eaten = _for_seat(eaten, turn, "".join(catch))
        quiet = 0
    orange = enemy if turn else own
    pink = own if turn else enemy

    terrain = sea.terrain[target]
    if steps == 1 and terrain == OPEN and not capture and quiet + 1 < QUIET_LIMIT:
        # The commonest end of a turn: what `finish_effect` would give, without building the position in between.
        return _build(
            type(before),
            (sea, orange, pink, medium, large, 1 - turn, 2, "step", NOWHERE, eaten, plankton, bag, quiet + 1, floor),
        )
    after = _build(
        type(before),
        (sea, orange, pink, medium, large, turn, steps - 1, "step", NOWHERE, eaten, plankton, bag, quiet, floor),
    )
    if capture and after.ending():
        return _wait_for(after, "over")
    if terrain != OPEN:
        if terrain == SURPRISE:
            return _wait_for(after, "surprise", target)
        if terrain == BIRTH and after.birth_squares(target):
            return _wait_for(after, "birth", target)
        if terrain in plankton[turn] and after.can_grow(target):
            return _wait_for(after, "plankton", target)
    return after if steps == 2 else finish_effect(after)


def finish_effect(position: P) -> P:
    """Go on from a completed effect: to the second step if one is left, and otherwise to the other player's turn."""
    sea, orange, pink, medium, large, turn, steps, _, _, eaten, plankton, bag, quiet, floor = position
    wait = "step"
    if steps == 0:
        quiet += 1
        if quiet >= QUIET_LIMIT:
            wait = "over"
        else:
            turn = 1 - turn
            steps = 2
    return _build(
        type(position),
        (sea, orange, pink, medium, large, turn, steps, wait, NOWHERE, eaten, plankton, bag, quiet, floor),
    )


def _changed(position: P, field: int, *values: object) -> P:
    """A quick `_replace`: `values` go into the field with the index `field`, and the fields that follow it."""
    return _build(type(position), position[:field] + values + position[field + len(values) :])


def _wait_for(position: P, wait: str, at: int = NOWHERE) -> P:
    return _changed(position, _WAIT, wait, at)


def _for_seat(pair: tuple[str, str], seat: int, value: str) -> tuple[str, str]:
    """`pair` with the entry of `seat` replaced."""
    return (pair[0], value) if seat else (value, pair[1])


def _fish_sets(position: Position) -> tuple[int, ...]:
    """The four fields that hold fish, in their order."""
    return position.orange, position.pink, position.medium, position.large


def _add_fish(position: P, squares: int) -> P:
    """Put small fish of the side to act on `squares`."""
    return _changed(position, _ORANGE + position.turn, position.school(position.turn) | squares)


def _remove_fish(position: P, squares: int) -> P:
    """The fisherman takes the fish on `squares`, which may end the game."""
    fish_sets = [fish & ~squares for fish in _fish_sets(position)]
    after = _changed(position, _ORANGE, *fish_sets)
    return _wait_for(after, "over") if after.ending() else finish_effect(after)


def _grow(position: P) -> P:
    """The fish whose effect is pending grows one size."""
    fish = 1 << position.at
    medium = position.medium ^ fish  # A small fish joins the medium ones, and a medium one leaves them.
    large = position.large | (position.medium & fish)
    return finish_effect(_changed(position, _MEDIUM, medium, large))


def _feed(position: P) -> P:
    """Spend a plankton token, and grow."""
    colour = position.sea.terrain[position.at]
    unspent = position.plankton[position.turn].replace(colour, "")
    plankton = _for_seat(position.plankton, position.turn, unspent)
    return _grow(_changed(position, _PLANKTON, plankton))


def _draw(position: P, letter: str) -> P:
    """Take a surprise token from the bag, and do what it says."""
    bag = position.bag.replace(letter, "", 1) or FULL_BAG
    position = _changed(position, _BAG, bag)
    at = position.at
    match TOKENS[letter]:
        case "whirlpool":
            return _wait_for(position, "whirlpool")
        case "fisherman" if position.hookable(at):
            return _wait_for(position, "fisherman", at)
        case "fisherman":
            return _remove_fish(position, 1 << at)
        case "birth" if position.birth_squares(at):
            return _wait_for(position, "birth", at)
        case "grow" if position.can_grow(at):
            return _grow(position)
    return finish_effect(position)


def _spin(position: P, quadrant: int, quarters: int) -> P:
    """Turn a tile, with the fish that are on it."""
    tile = TILE_MASKS[quadrant]
    fish_sets = []
    for fish in _fish_sets(position):
        turned = fish & ~tile
        if fish & tile:
            for square in members(fish & tile):
                turned |= 1 << spun(square, quadrant, quarters)
        fish_sets.append(turned)
    sea = position.sea.spin(quadrant, quarters)
    return finish_effect(_changed(position, _SEA, sea, *fish_sets))

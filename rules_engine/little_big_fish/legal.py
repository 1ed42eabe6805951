"""Which moves are legal."""

from collections.abc import Sequence

from rules_engine.bits import members
from rules_engine.little_big_fish.moves import BIRTHS, DRAWS, HOOKS, PASS, PLANKTON_CHOICES, SPINS, STARTS
from rules_engine.little_big_fish.position import Position


def steps(position: Position) -> list[str]:
    sea, medium, large = position.sea, position.medium, position.large
    own = left = position.pink if position.turn else position.orange
    big = medium | large
    small_routes, blocks_small = sea.small_steps, own | big
    found = []
    while left:
        fish = left & -left
        left ^= fish
        if fish & big:
            routes, blocked = sea.steps, own | large if fish & medium else own
        else:
            routes, blocked = small_routes, blocks_small
        for target, move in routes[fish.bit_length() - 1]:
            if not target & blocked:
                found.append(move)
    return found


def moves(position: Position) -> list[str]:
    match position.wait:
        case "step":
            return steps(position) or [PASS]
        case "plankton":
            return list(PLANKTON_CHOICES)
        case "birth":
            return [BIRTHS[square] for square in members(position.cradles(position.at))]
        case "surprise":
            return [move for letter, move in DRAWS.items() if letter in position.bag]
        case "whirlpool":
            return list(SPINS)
        case "fisherman":
            return [HOOKS[square] for square in members(position.hookable(position.at))]
        case "start":
            return list(STARTS[position.turn])
    return []


def chances(position: Position) -> Sequence[tuple[str, int]]:
    if position.wait != "surprise":
        return []
    return [(move, position.bag.count(letter)) for letter, move in DRAWS.items() if letter in position.bag]


def forced(position: Position) -> str | None:
    """A pass, or a birth or a hook with one option. A player's only step is still theirs to take."""
    options = moves(position)
    if options == [PASS] or (len(options) == 1 and position.wait in ("birth", "fisherman")):
        return options[0]
    return None

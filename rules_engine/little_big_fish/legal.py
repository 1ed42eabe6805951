"""Which moves are legal."""

from collections.abc import Sequence

from rules_engine.bits import members
from rules_engine.little_big_fish.moves import BIRTHS, DRAWS, HOOKS, PASS, PLANKTON_CHOICES, SPINS, STARTS
from rules_engine.little_big_fish.position import Position


def steps(position: Position) -> list[str]:
    """The legal steps. This runs for every position of a search, so it walks the bit set itself, without `members`."""
    sea = position.sea
    medium = position.medium
    large = position.large
    own = position.pink if position.turn else position.orange
    big = medium | large
    small_routes = sea.small_steps
    blocks_small = own | big
    found = []
    remaining = own
    while remaining:
        fish = remaining & -remaining  # The lowest bit: one fish.
        remaining ^= fish
        # A fish is blocked by its own side and by anything bigger.
        if fish & big:
            routes = sea.steps
            blocked = own | large if fish & medium else own
        else:
            routes = small_routes
            blocked = blocks_small
        for target, move in routes[fish.bit_length() - 1]:
            if not target & blocked:
                found.append(move)
    return found


def moves(position: Position) -> list[str]:
    """Return the legal moves."""
    match position.wait:
        case "step":
            return steps(position) or [PASS]
        case "plankton":
            return list(PLANKTON_CHOICES)
        case "birth":
            return [BIRTHS[square] for square in members(position.birth_squares(position.at))]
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
    """Return each token that can be drawn now, with the number of its kind in the bag."""
    if position.wait != "surprise":
        return []
    return [(move, position.bag.count(letter)) for letter, move in DRAWS.items() if letter in position.bag]


def forced(position: Position) -> str | None:
    """A pass, or a birth or a hook with one option. A player's only step is still theirs to take."""
    options = moves(position)
    if options == [PASS] or (len(options) == 1 and position.wait in ("birth", "fisherman")):
        return options[0]
    return None

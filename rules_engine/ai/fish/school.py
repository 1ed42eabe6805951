"""What can be said of one side's fish without looking at the other's."""

from typing import NamedTuple

from rules_engine.ai.fish.reach import BOARD, LAYER, ONLY, reach
from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish.position import CATCH_TO_WIN, LARGE, MEDIUM, SMALL, STOCK
from rules_engine.little_big_fish.sea import Sea
from rules_engine.little_big_fish.squares import ROWS

TRAITS = (
    *("small", "medium", "large", "any_big", "any_large"),
    *("one_above_floor", "two_above_floor", "three_above_floor"),
    *("lost_one", "lost_two", "lost_three", "lost_four"),
    *("tokens", "small_food", "medium_food", "any_food", "food_beyond", "any_nest", "nests", "any_surprise"),
    *("bites_small", "bites_medium", "bites_large"),
    *("late_small", "late_big", "late_tokens", "no_small", "central_big", "large_coming", "guarded", "fertile"),
    "one_token",
)
_CENTRE = mask_of(square for row in ROWS[1:-1] for square in row[1:-1])
"""The squares that are not on the edge of the sea."""


class School(NamedTuple):
    """A summary of one side's fish. A field that `Reach` has too is that of all the fish together."""

    traits: tuple[float, ...]
    """A number for each name in TRAITS."""
    bodies: int
    """Each fish, in the layer of its size."""
    edible: int
    """Each fish, in the layer of every size that can eat it."""
    big: int
    """The squares of the medium and large fish."""
    biggest: int
    """The size of the biggest fish."""
    lives: int
    """How many more fish must be eaten for this side to lose."""
    snap: int
    bite: int
    stalk: int
    roam: int
    surprises: int
    hooks: int
    halfway: int = 0
    food: int = 0
    fish: int = 0
    """The squares of all the fish."""
    spare: int = 0
    """How many fish must leave the sea, eaten or hooked, for this side to lose."""


def school(sea: Sea, fish: int, medium: int, large: int, tokens: str, lost: str, floor: int) -> School:
    """Summarise a side's `fish`. `medium` and `large` are among them, and `lost` is the sizes that have been eaten."""
    big = medium | large
    small = fish ^ big
    smalls = small.bit_count()
    mediums = medium.bit_count()
    larges = large.bit_count()
    fertile = smalls + lost.count("S") < STOCK[SMALL]
    large_in_reserve = larges + lost.count("L") < STOCK[LARGE]
    snap = bite = stalk = roam = food = food_beyond = nests = surprises = hooks = halfway = 0
    for size, squares, can_grow in (
        (SMALL, small, mediums + lost.count("M") < STOCK[MEDIUM]),
        (MEDIUM, medium, large_in_reserve),
        (LARGE, large, False),
    ):
        for square in members(squares):
            each = reach(sea, square, size, tokens if can_grow else "", fertile)
            snap |= each.snap
            bite |= each.bite
            stalk |= each.stalk
            roam |= each.roam
            food |= each.food
            food_beyond |= each.food_beyond
            nests |= each.nests
            surprises |= each.surprises
            hooks |= each.hooks
            halfway |= each.halfway
    spare = fish.bit_count() - floor
    losses = len(lost)
    bodies = small | (medium * ONLY[MEDIUM]) | (large * ONLY[LARGE])
    traits = (
        smalls,
        mediums,
        larges,
        big > 0,  # any_big
        large > 0,  # any_large
        spare == 1,  # one_above_floor
        spare == 2,
        spare == 3,
        losses == 1,  # lost_one
        losses == 2,
        losses == 3,
        losses == 4,
        len(tokens),
        (food & BOARD).bit_count(),  # small_food
        (food >> LAYER).bit_count(),  # medium_food
        food > 0,  # any_food
        food_beyond.bit_count(),
        nests > 0,  # any_nest
        nests.bit_count(),
        surprises > 0,  # any_surprise
        (bite & BOARD).bit_count(),  # bites_small
        ((bite >> LAYER) & BOARD).bit_count(),  # bites_medium
        (bite >> (2 * LAYER)).bit_count(),  # bites_large
        smalls if losses >= 3 else 0,  # late_small
        (mediums + larges) * losses / 4,  # late_big
        len(tokens) * losses / 4,  # late_tokens
        smalls == 0,  # no_small
        (big & _CENTRE).bit_count(),  # central_big
        mediums > 0 and larges == 0 and large_in_reserve and tokens != "",  # large_coming
        (bite & bodies).bit_count(),  # guarded: fish that another could avenge.
        fertile,
        len(tokens) == 1,  # one_token
    )
    edible = small | ((small | medium) * ONLY[MEDIUM]) | (fish * ONLY[LARGE])
    if large:
        biggest = LARGE
    elif medium:
        biggest = MEDIUM
    else:
        biggest = SMALL
    lives = min(spare, CATCH_TO_WIN - losses)
    return School(
        traits,
        bodies,
        edible,
        big,
        biggest,
        lives,
        snap,
        bite,
        stalk,
        roam,
        surprises,
        hooks,
        halfway,
        food,
        fish,
        spare,
    )

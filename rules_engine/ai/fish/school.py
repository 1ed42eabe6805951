"""What can be said of one side's fish without looking at the other's."""

from typing import NamedTuple

from rules_engine.ai.fish.reach import BOARD, LAYER, ONLY, reach
from rules_engine.bits import members
from rules_engine.little_big_fish.position import CATCH_TO_WIN, LARGE, MEDIUM, SMALL, STOCK
from rules_engine.little_big_fish.sea import Sea

TRAITS = (
    *("small", "medium", "large", "any_big", "any_large"),
    *("one_above_floor", "two_above_floor", "three_above_floor"),
    *("lost_one", "lost_two", "lost_three", "lost_four"),
    *("tokens", "small_food", "medium_food", "any_food", "food_beyond", "any_nest", "nests", "any_surprise"),
    *("bites_small", "bites_medium", "bites_large"),
)


class School(NamedTuple):
    """The zones are those of `Reach`, for all the fish together."""

    traits: tuple[int, ...]
    """A number for each name in TRAITS."""
    bodies: int
    """Each fish, in the layer of its size."""
    edible: int
    """Each fish, in the layer of every size that can eat it."""
    big: int
    """The squares of the medium and large fish."""
    biggest: int
    lives: int
    """How many more fish must be eaten for this side to lose."""
    snap: int
    bite: int
    stalk: int
    roam: int
    surprises: int
    hooks: int


def school(sea: Sea, fish: int, medium: int, large: int, tokens: str, lost: str, floor: int) -> School:
    """`medium` and `large` are among `fish`, and `lost` is the sizes that the other side has eaten."""
    big = medium | large
    small = fish ^ big
    smalls, mediums, larges = small.bit_count(), medium.bit_count(), large.bit_count()
    fertile = smalls + lost.count("S") < STOCK[SMALL]
    snap = bite = stalk = roam = food = food_beyond = nests = surprises = hooks = 0
    for size, squares, grows in (
        (SMALL, small, mediums + lost.count("M") < STOCK[MEDIUM]),
        (MEDIUM, medium, larges + lost.count("L") < STOCK[LARGE]),
        (LARGE, large, False),
    ):
        for square in members(squares):
            each = reach(sea, square, size, tokens if grows else "", fertile)
            snap |= each.snap
            bite |= each.bite
            stalk |= each.stalk
            roam |= each.roam
            food |= each.food
            food_beyond |= each.food_beyond
            nests |= each.nests
            surprises |= each.surprises
            hooks |= each.hooks
    spare, losses = fish.bit_count() - floor, len(lost)
    traits = (
        smalls, mediums, larges, big > 0, large > 0,
        spare == 1, spare == 2, spare == 3,
        losses == 1, losses == 2, losses == 3, losses == 4,
        len(tokens), (food & BOARD).bit_count(), (food >> LAYER).bit_count(), food > 0, food_beyond.bit_count(),
        nests > 0, nests.bit_count(), surprises > 0,
        (bite & BOARD).bit_count(), (bite >> LAYER & BOARD).bit_count(), (bite >> 2 * LAYER).bit_count(),
    )  # fmt: skip
    bodies = small | medium * ONLY[MEDIUM] | large * ONLY[LARGE]
    edible = small | (small | medium) * ONLY[MEDIUM] | fish * ONLY[LARGE]
    biggest = LARGE if large else MEDIUM if medium else SMALL
    lives = min(spare, CATCH_TO_WIN - losses)
    return School(traits, bodies, edible, big, biggest, lives, snap, bite, stalk, roam, surprises, hooks)

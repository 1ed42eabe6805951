"""What one side's fish could do to the other's. Each function gives a number for each name in its list."""

from rules_engine.ai.fish.reach import BOARD, LAYER, UP_TO, approaches
from rules_engine.ai.fish.school import School
from rules_engine.bits import members
from rules_engine.little_big_fish.position import LARGE
from rules_engine.little_big_fish.sea import Sea

ATTACKS = (
    *("snap", "prey", "free_prey", "two_prey", "medium_prey", "large_prey", "big_snap", "deadly_prey", "late_prey"),
    *("free_snap", "even_snap", "two_snaps", "deadly_snap", "late_snap", "prey_of_bigger"),
)
OPEN_ATTACKS = ("open_prey", "open_free_prey", "two_open_prey", "open_big_prey", "open_deadly_prey", "open_late_prey")
PRESSURES = (
    *("stalked", "safe_small_room", "safe_big_room", "outsizes", "hook", "lucky_growth"),
    *("stalked_by_bigger", "deadly_stalk", "safe_large_food", "hook_large", "deadly_hook", "small_surprise"),
)
_LARGE_LAYER = LARGE * LAYER
"""Shift a zone right by this to keep only the layer of the large fish."""


def attacks(own: School, enemy: School) -> tuple[float, ...]:
    """What `own` could eat in one turn, if no fish were in the way."""
    prey = own.bite & enemy.bodies
    prey_count = prey.bit_count()
    snap = own.snap & enemy.bodies
    unguarded = enemy.edible & ~enemy.bite
    return (
        snap > 0,  # snap: a fish can be eaten with one step.
        prey > 0,  # prey: a fish can be eaten within the turn.
        (own.bite & unguarded) > 0,  # free_prey: and nothing could bite back.
        prey_count > 1,  # two_prey
        ((prey >> LAYER) & BOARD) > 0,  # medium_prey
        (prey >> _LARGE_LAYER) > 0,  # large_prey
        snap > BOARD,  # big_snap: the fish one step away is medium or large.
        prey_count > 0 and enemy.lives == 1,  # deadly_prey: eating it wins.
        prey_count > 0 and enemy.lives == 2,  # late_prey
        (own.snap & unguarded) > 0,  # free_snap
        (snap & ~(own.snap >> LAYER)) > 0,  # even_snap: the two fish are of one size.
        snap.bit_count() > 1,  # two_snaps
        snap > 0 and enemy.lives == 1,  # deadly_snap
        snap > 0 and enemy.lives == 2,  # late_snap
        ((own.bite >> LAYER) & enemy.bodies) > 0,  # prey_of_bigger
    )


def open_attacks(own: School, enemy: School, sea: Sea) -> tuple[float, ...]:
    """What `own` could eat in one turn by a way that no fish blocks."""
    blocked = ((own.fish | enemy.fish) * UP_TO[LARGE]) & ~enemy.edible
    halfway = own.halfway & ~blocked
    bites = own.snap & enemy.edible
    for place in members(own.bite & enemy.edible & ~bites):
        if halfway & approaches(sea, place):
            bites |= 1 << place
    prey = bites & enemy.bodies
    return (
        prey > 0,  # open_prey
        (bites & ~enemy.bite) > 0,  # open_free_prey
        prey.bit_count() > 1,  # two_open_prey
        prey > BOARD,  # open_big_prey
        prey > 0 and enemy.lives == 1,  # open_deadly_prey
        prey > 0 and enemy.lives == 2,  # open_late_prey
    )


def pressures(own: School, enemy: School, bag: str) -> tuple[float, ...]:
    """What `own` has over `enemy`, short of a meal."""
    stalked = (own.stalk & enemy.bodies).bit_count()
    safe = ~enemy.bite
    safe_room = own.roam & safe
    hooks = own.hooks
    fisherman = bag.count("F") / len(bag)
    return (
        stalked,  # Fish that can be eaten within two turns.
        (safe_room & BOARD).bit_count(),  # safe_small_room
        (safe_room >> LAYER).bit_count(),  # safe_big_room
        own.biggest > enemy.biggest,  # outsizes
        fisherman if hooks & enemy.big else 0.0,  # hook: the chance to trade small for big.
        bag.count("G") / len(bag) if own.surprises else 0.0,  # lucky_growth
        ((own.stalk >> LAYER) & enemy.bodies).bit_count(),  # stalked_by_bigger
        stalked if enemy.lives == 1 else 0.0,  # deadly_stalk
        ((own.food >> LAYER) & (safe >> _LARGE_LAYER)) > 0,  # safe_large_food: a fish can grow large, out of reach.
        fisherman if hooks & (enemy.bodies >> _LARGE_LAYER) else 0.0,  # hook_large
        fisherman if enemy.spare == 1 and hooks & enemy.fish else 0.0,  # deadly_hook
        1 - fisherman if hooks else 0.0,  # small_surprise: a small fish can draw a token that is not the fisherman.
    )

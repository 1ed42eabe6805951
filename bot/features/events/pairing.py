"""Pure functions that decide who plays whom. A pair holds two entrants' ids, with the one who moves first in front."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

Pair = tuple[int, int]

LARGEST_GROUP = 6
REPEAT_WAIT_SECONDS = 120
"""How many seconds two who have just met will wait for another game to end, before they meet again."""

# What a pairing of an arena costs. Each of these outweighs any sum of those below it, for 64 players.
_REPEAT = 10**12
_LEFT_OUT_AGAIN = 10**10
_A_PLACE_APART = 100
_BOTH_DUE_TO_START = 1


class FreePlayer(NamedTuple):
    """An entrant of an arena who waits for a game."""

    id: int
    place: int
    last_opponent: int | None = None
    lead: int = 0
    """How many more games they have started than not."""
    was_left_out: bool = False
    """Whether others have been given a game since they became free."""
    waited: float = 0


def arena(free: Sequence[FreePlayer], more_are_coming: bool) -> list[Pair]:
    """Make the most pairs. Then prefer, in order: no repeat, nobody left out again, near places, even starts.

    `more_are_coming` says whether anyone else will be free in time for a game, so that a repeat had better wait.
    """
    import networkx  # Here, so that only the worker process loads it.

    graph = networkx.Graph()
    for one, other in combinations(free, 2):
        should_wait = more_are_coming and _is_repeat(one, other) and min(one.waited, other.waited) < REPEAT_WAIT_SECONDS
        if not should_wait:
            graph.add_edge(one.id, other.id, weight=2 * _REPEAT - _cost(one, other))
    by_id = {player.id: player for player in free}
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted(_starter_first(by_id[one], by_id[other]) for one, other in matching)


def _is_repeat(one: FreePlayer, other: FreePlayer) -> bool:
    return one.last_opponent == other.id or other.last_opponent == one.id


def _cost(one: FreePlayer, other: FreePlayer) -> int:
    return (
        _REPEAT * _is_repeat(one, other)
        - _LEFT_OUT_AGAIN * (one.was_left_out + other.was_left_out)
        + _A_PLACE_APART * (one.place - other.place) ** 2
        + _BOTH_DUE_TO_START * (one.lead * other.lead > 0)
    )


def _starter_first(one: FreePlayer, other: FreePlayer) -> Pair:
    """Put first whoever has started fewer games, or else whoever is ranked lower."""
    first, second = sorted([one, other], key=lambda player: (player.lead, -player.place, player.id))
    return first.id, second.id


def league_groups(by_rating: Sequence[int]) -> list[Sequence[int]]:
    """Split the entrants into as few groups of neighbours as LARGEST_GROUP allows, as even in size as can be."""
    count = math.ceil(len(by_rating) / LARGEST_GROUP)
    bounds = [math.ceil(number * len(by_rating) / count) for number in range(count + 1)]
    return [by_rating[start:end] for start, end in pairwise(bounds)]


def round_robin(group: Sequence[int]) -> list[Pair]:
    """Pair everyone with everyone, so that each starts half of their games, to the nearest game."""
    pairs = combinations(enumerate(group), 2)
    return [(one, other) if (row + column) % 2 else (other, one) for (row, one), (column, other) in pairs]

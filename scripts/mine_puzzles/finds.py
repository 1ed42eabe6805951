"""What the two games' miners share: games to search, and the sorting of what they find into weeks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from rules_engine import State, roll

S = TypeVar("S", bound=State)


class Find(NamedTuple):
    """A proven puzzle that has no day yet."""

    position: str
    goal: int
    """The puzzle's `count`."""
    hardness: float
    """Ranks it among the finds that have the same goal."""


class Rejected(Exception):
    """The position is not a puzzle, or is a dull one. The message names the kind."""


def play_a_game(start: S, player: Callable[[S, Random], str], rng: Random) -> Iterator[S]:
    """Each position of a game in which `player` chooses for every seat, up to the last move."""
    state = start
    while not state.outcome:
        yield state
        chances = state.chances()
        move = roll(chances, rng) if chances else player(state, rng)
        state = state.play(move)


def arrange(finds: Mapping[int, Sequence[Find]], weeks: int) -> list[Find]:
    """A find for each day of `weeks`, from Monday on. `finds` has a whole number of weekdays' worth for each goal.

    They are ranked by goal and then hardness. The easiest seventh are the Mondays, and so on.
    """
    ranked = [find for goal in sorted(finds) for find in sorted(finds[goal], key=lambda find: find.hardness)]
    weekdays = [ranked[first : first + weeks] for first in range(0, len(ranked), weeks)]
    rng = Random(0)
    for weekday in weekdays:
        rng.shuffle(weekday)  # Or the weeks would get harder through the year.
    return [find for week in zip(*weekdays, strict=True) for find in week]

"""Go Monster!: the ideas in a solution, and how hard it is to find."""

from bisect import bisect
from collections.abc import Sequence

from rules_engine.bits import contains
from rules_engine.go_monster import State, cards, city
from rules_engine.go_monster.moves import Move, decode
from rules_engine.puzzles import Theme
from rules_engine.puzzles.monster import smashes

THEMES = (Theme.CLEARING, Theme.TRAP, Theme.ORDER, Theme.SHARING)
"""Of several ideas in one puzzle, the first is its theme."""
LEAST_TRIES = (7, 9, 12, 15, 19, 24, 31)
"""For each weekday, the fewest tries that a hasty player needs."""


def ideas(start: State, solution: Sequence[str]) -> set[Theme]:
    """The ideas in one solution, in which two monsters or more are known to smash."""
    found = {Theme.SHARING}
    state = start
    for move in solution:
        pair = decode(move)
        if _was_blocked(start, state, pair):
            found.add(Theme.CLEARING)
        if _passes_the_nearest(state, pair):
            found.add(Theme.TRAP)
        if _had_to_wait(start, state, pair):
            found.add(Theme.ORDER)
        state = state.play(move)
    return found


def _was_blocked(start: State, state: State, pair: Move) -> bool:
    """Whether this move would be illegal if the other monsters had stayed where they began."""
    monster = cards.suit_of(pair.card)
    unmoved = list(start.monsters)
    unmoved[monster] = state.monsters[monster]
    stops = city.stops(tuple(unmoved), state.buildings, monster, cards.FOOTPRINTS[pair.card])
    return not contains(stops, pair.stop)


def _passes_the_nearest(state: State, pair: Move) -> bool:
    """Whether this card could smash a building that is nearer than any that it does smash."""
    for steps in range(1, cards.FOOTPRINTS[pair.card] + 1):
        if nearest := city.stops(state.monsters, state.buildings, cards.suit_of(pair.card), steps) & state.buildings:
            return not contains(nearest, pair.stop)
    return False


def _had_to_wait(start: State, state: State, pair: Move) -> bool:
    """Whether this card could have smashed at the start, but now smashes a building that was out of its reach."""
    at_first = {decode(move).stop for move in smashes(start) if decode(move).card == pair.card}
    return bool(at_first) and contains(state.buildings, pair.stop) and pair.stop not in at_first


def difficulty(hasty_tries: float) -> int:
    """From 1 to 7, or 0 for a puzzle that is too easy for any day."""
    return bisect(LEAST_TRIES, hasty_tries)

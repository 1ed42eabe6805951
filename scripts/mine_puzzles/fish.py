"""Little Big Fish: wins in one that take two ideas, and wins in two with one or two right first turns."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from rules_engine import roll
from rules_engine.ai.fish.impulse import impulse
from rules_engine.bits import contains
from rules_engine.little_big_fish import State, set_up
from rules_engine.little_big_fish.squares import ROWS
from rules_engine.puzzles import Puzzle
from rules_engine.puzzles.fish import defence, draws_token, lead
from rules_engine.puzzles.fish_search import Prover, fish_needed, has_won, whole_turns, winning_turns, wins_this_turn

from . import finds
from .finds import Rejected, common_theme
from .fish_grading import THEMES, after, difficulty, ideas

MAX_NEEDED = 2
"""A side that must still eat more fish than this is not worth a search."""
MAX_LEAD = 6
"""The most that the solver may be ahead, by `lead`."""
MIN_FISH = 2
"""The fewest fish that either side may have."""
MIN_TURNS_PER_WIN = 20
"""A win in one is found by at most one turn in this many."""
MAX_SHORTLIST = 4
"""The most first turns, the right one included, that would win if the opponent kept away from the bag."""
MAX_RIGHT_TURNS = 2
"""The most right first turns of a win in two."""


def candidates(rng: Random) -> Iterator[State]:
    """The positions of one game between `easy` computers in which orange begins a turn, near enough to a win."""
    state = set_up(rng)
    while not state.outcome:
        if state.turn == 0 and state.wait == "step" and state.steps == 2 and fish_needed(state, 0) <= MAX_NEEDED:
            yield state
        chances = state.chances()
        state = state.play(roll(chances, rng) if chances else impulse(state, rng))


def outline(state: State) -> str:
    """The wrecks and the fish. Two positions that are the same up to symmetry have the same outline."""

    def piece_on(square: int) -> str:
        if fish := state.fish(square):
            seat, size = fish
            return ("SML", "sml")[seat][size]
        return "#" if contains(state.sea.wrecks, square) else "."

    return finds.outline(ROWS, piece_on)


def examine(state: State) -> Puzzle:
    """The puzzle in `state`, where orange is to move. Raises Rejected."""
    if lead(state, 0) > MAX_LEAD:
        raise Rejected("far ahead")
    if min(state.orange.bit_count(), state.pink.bit_count()) < MIN_FISH:
        raise Rejected("a lone fish")
    count = 1 if wins_this_turn(state) else 2
    solutions = _wins_in_one(state) if count == 1 else _wins_in_two(state)
    theme = common_theme(THEMES, [ideas(state, moves) for moves in solutions])
    if any(has_won(end, 0) and draws_token(moves) for end, moves in whole_turns(state, with_tokens=True).items()):
        raise Rejected("a gamble can win at once")
    return Puzzle("lbf", str(state), count, difficulty(state, count, solutions), theme)


def _wins_in_one(state: State) -> list[list[str]]:
    """Every solution. Raises Rejected."""
    if fish_needed(state, 0) > 1:
        raise Rejected("eating twice is too plain")
    wins = winning_turns(state)
    if not wins:
        raise Rejected("the solution draws a token")
    if any(len(ideas(state, moves)) < 2 for moves in wins):
        raise Rejected("the win is in plain sight")
    if len(whole_turns(state, with_tokens=False)) < MIN_TURNS_PER_WIN * len(wins):
        raise Rejected("many turns win")
    return wins


def _wins_in_two(state: State) -> list[list[str]]:
    """Every solution against the referee's defence. Raises Rejected."""
    turns = whole_turns(state, with_tokens=False)
    shortlist = _shortlist(turns)
    prover = Prover(0)
    right_ends = [end for end in shortlist if prover.wins(end, 1)]
    if not right_ends:
        raise Rejected("a token escapes")
    if len(right_ends) > MAX_RIGHT_TURNS:
        raise Rejected("several right first turns")
    common_theme(THEMES, [ideas(state, line) for end in right_ends for line in _played_out(turns[end], end)])

    # The proof that there is no other: every first turn, against every reply and every token.
    solutions = []
    for end, moves in prover.right_turns(state, 2):
        if end not in right_ends or draws_token(moves):
            raise Rejected("several right first turns")
        solutions += _played_out(moves, end)
    return solutions


def _played_out(first_turn: list[str], end: State) -> list[list[str]]:
    """`first_turn`, which leads to `end`, then the defence, and then each way to win. Raises Rejected."""
    answer = defence(end)
    last_turns = winning_turns(after(end, answer))
    if draws_token(answer) or not last_turns:
        raise Rejected("the solution draws a token")
    if len(last_turns[0]) == 1:
        raise Rejected("one step ends it")
    return [first_turn + answer + moves for moves in last_turns]


class _QuickProver(Prover):
    """A prover for orange against an opponent who keeps away from the bag, which spares most of the search."""

    def wins(self, state: State, turns: int) -> bool:
        if state.turn == 1 and state.wait == "surprise":
            return True
        return super().wins(state, turns)


def _shortlist(turns: dict[State, list[str]]) -> list[State]:
    """A first look: the turns that leave one fish to eat, and cannot be answered without a token. Raises Rejected."""
    prover = _QuickProver(0)
    promising = (end for end in turns if fish_needed(end, 0) == 1 and prover.wins(end, 1))
    shortlist = list(islice(promising, MAX_SHORTLIST + 1))
    if not shortlist:
        raise Rejected("no forced win found")
    if len(shortlist) > MAX_SHORTLIST:
        raise Rejected("many turns win, or fail only to a token")
    return shortlist

"""Little Big Fish: wins in one that few turns find, and wins in two with one right first turn."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from random import Random

from rules_engine.ai.fish.impulse import impulse
from rules_engine.bits import mask_of, members
from rules_engine.little_big_fish import State, set_up
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.sea import Sea
from rules_engine.little_big_fish.squares import ADJACENT, SQUARE_COUNT, distance
from rules_engine.puzzles.fish import defence, draws_token, lead
from rules_engine.puzzles.fish_search import Prover, fish_needed, has_won, whole_turns, wins_this_turn

from .finds import Find, Rejected, play_a_game

WEEK = (1, 1, 1, 2, 2, 2, 2)
"""The count of each weekday's puzzles, from Monday."""
MAX_NEEDED = 2
"""A side that must still eat more fish than this is not worth a search."""
MAX_LEAD = 5
"""The most that the solver may be ahead, by `lead`."""
MIN_FISH = 2
"""The fewest fish that either side may have."""
MIN_TURNS_PER_WIN = 20
"""A win in one is found by at most one turn in this many."""
MIN_SUBTLETY = 2
"""The least that any way to win in one may score by `_subtlety`."""
MIN_DECOYS = 3
"""A win in two has at least this many wrong first turns that look right."""
MAX_SHORTLIST = 4
"""The most first turns, the right one included, that would win if the opponent kept away from the bag."""
MIN_GREEDIEST = 6
"""If the right first turn is one of the greediest, there must be this many of them to choose from."""


def candidates(rng: Random, goals: set[int]) -> Iterator[tuple[State, int]]:
    """The positions of one game that are near enough to a win, each with the one of `goals` that it might have."""
    for state in play_a_game(set_up(rng), impulse, rng):
        starts_turn = state.wait == "step" and state.steps == 2
        if starts_turn and fish_needed(state, state.turn) <= MAX_NEEDED:
            goal = 1 if wins_this_turn(state) else 2
            if goal in goals:
                yield _with_orange_to_move(state), goal


def examine(state: State, goal: int) -> Find:
    """The puzzle in `state`, where orange is to move and cannot win in fewer than `goal` turns. Raises Rejected."""
    if lead(state, 0) > MAX_LEAD:
        raise Rejected("far ahead")
    if min(state.orange.bit_count(), state.pink.bit_count()) < MIN_FISH:
        raise Rejected("a lone fish")
    if goal == 1:
        _check_win_in_one(state)
    else:
        _check_win_in_two(state)
    for end, moves in whole_turns(state, with_tokens=True).items():
        if has_won(end, 0) and draws_token(moves):
            raise Rejected("a gamble can win at once")
    return Find(str(state), goal, hardness(state, goal))


def hardness(state: State, goal: int) -> float:
    """For a win in one, the turns for each that wins. For a win in two, the wrong turns that threaten to win.

    Turns that reach the same position count as one, and those that draw a token are not counted.
    """
    turns = whole_turns(state, with_tokens=False)
    if goal == 1:
        return len(turns) / len([end for end in turns if has_won(end, 0)])
    prover = Prover(0)
    return len([end for end in turns if _threatens(end) and not prover.wins(end, 1)])


def _check_win_in_one(state: State) -> None:
    turns = whole_turns(state, with_tokens=False)
    wins = [moves for end, moves in turns.items() if has_won(end, 0)]
    if not wins:
        raise Rejected("the solution draws a token")
    if any(has_won(state.play(move), 0) for move in state.moves()):
        raise Rejected("one step wins")
    if any(_subtlety(state, moves) < MIN_SUBTLETY for _, moves in Prover(0).right_turns(state, 1)):
        raise Rejected("the win is in plain sight")
    if len(turns) < MIN_TURNS_PER_WIN * len(wins):
        raise Rejected("many turns win")


def _subtlety(start: State, moves: list[str]) -> int:
    """How much of a winning turn is easy to overlook.

    A step through wrecks counts 1. So does eating twice, if neither meal was next to an orange fish. A meal by a fish
    that was just born, or that was too small for it when the turn began, counts 2.
    """
    steps = [MOVES[move] for move in moves if MOVES[move].wait == "step"]
    first = steps[0]
    last = steps[-1]
    total = len([step for step in steps if distance(step.origin, step.target) > 1])
    is_next_to_orange = (ADJACENT[first.target] | ADJACENT[last.target]) & start.orange
    if fish_needed(start, 0) == 2 and not is_next_to_orange:
        total += 1
    is_newborn = last.origin != first.target and start.fish(last.origin) is None
    had_to_grow = last.origin == first.target and start.size(last.target) > start.size(first.origin)
    if is_newborn or had_to_grow:
        total += 2
    return total


def _check_win_in_two(state: State) -> None:
    shortlist = _shortlist(state)
    if not shortlist:
        raise Rejected("no forced win found")
    if len(shortlist) > MAX_SHORTLIST:
        raise Rejected("many turns win, or fail only to a token")
    turns = whole_turns(state, with_tokens=False)
    most_eaten = max(len(end.eaten[0]) for end in turns)
    greediest = [end for end in turns if len(end.eaten[0]) == most_eaten]
    if len(greediest) < MIN_GREEDIEST and any(end in greediest for end in shortlist):
        raise Rejected("greed finds it")

    prover = Prover(0)
    right_turns = list(islice((end for end in shortlist if prover.wins(end, 1)), 2))
    if not right_turns:
        raise Rejected("a token escapes")
    right = right_turns[0]
    # This is the proof that it is the only one: every first turn, against every reply and every token.
    if len(right_turns) > 1 or any(end != right for end, _ in prover.right_turns(state, 2)):
        raise Rejected("several right first turns")

    if hardness(state, 2) < MIN_DECOYS:
        raise Rejected("almost the only threat")
    answer = defence(right)
    last_turns = whole_turns(reduce(State.play, answer, right), with_tokens=False)
    if draws_token(answer) or not any(has_won(end, 0) for end in last_turns):
        raise Rejected("the solution draws a token")


class _QuickProver(Prover):
    """A prover for orange against an opponent who keeps away from the bag, which spares most of the search."""

    def wins(self, state: State, turns: int) -> bool:
        if state.turn == 1 and state.wait == "surprise":
            return True
        return super().wins(state, turns)


def _shortlist(state: State) -> list[State]:
    """A first look for a win in two, which stops when it has found too many for a puzzle.

    It lists the first turns that draw no token, leave one fish to eat, and cannot be answered without a token.
    """
    prover = _QuickProver(0)
    ends = whole_turns(state, with_tokens=False)
    promising = (end for end in ends if fish_needed(end, 0) == 1 and prover.wins(end, 1))
    return list(islice(promising, MAX_SHORTLIST + 1))


def _threatens(end: State) -> bool:
    """Whether orange, having ended its turn in `end`, would win on its next one if pink stood still."""
    return not end.outcome and wins_this_turn(end._replace(turn=0))


def _with_orange_to_move(state: State) -> State:
    """The same position for the side to move. For pink, the colours are swapped and the board is turned round."""
    if state.turn == 0:
        return state
    layout = tuple((tile, (quarters + 2) % 4) for tile, quarters in reversed(state.sea.layout))
    return state._replace(
        sea=Sea.of(layout),
        orange=_turned_round(state.pink),
        pink=_turned_round(state.orange),
        medium=_turned_round(state.medium),
        large=_turned_round(state.large),
        turn=0,
        eaten=state.eaten[::-1],
        plankton=state.plankton[::-1],
    )


def _turned_round(squares: int) -> int:
    return mask_of(SQUARE_COUNT - 1 - square for square in members(squares))

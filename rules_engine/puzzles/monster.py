"""The referee of a Go Monster! puzzle, which tries every way to play the pairs in hand."""

from collections.abc import Sequence
from itertools import accumulate

from rules_engine.bits import members
from rules_engine.go_monster import State, cards, city, parse
from rules_engine.go_monster.moves import pair
from rules_engine.puzzles.puzzle import Puzzle, Verdict


class Prover:
    """Decides whether the seat to act in `start` can smash `count` buildings, and remembers what it has worked out."""

    def __init__(self, start: State, count: int) -> None:
        self._solver = start.turn
        self._target = start.smashed[start.turn] + count
        self._known: dict[State, bool] = {}

    def missing(self, state: State) -> int:
        """How many more buildings must fall."""
        return self._target - state.smashed[self._solver]

    def succeeds(self, state: State) -> bool:
        """Whether the goal has been reached, or can be with the pairs that are left."""
        missing = self.missing(state)
        if missing <= 0:
            return True
        if state.wait != "pair" or missing > pairs_in_hand(state):  # A pair smashes one building at most.
            return False
        if state not in self._known:
            must_smash = missing == pairs_in_hand(state)
            moves = smashes(state) if must_smash else state.moves()
            self._known[state] = any(self.succeeds(state.play(move)) for move in moves)
        return self._known[state]

    def right_moves(self, state: State) -> list[str]:
        """The moves after which the goal is still within reach."""
        return [move for move in state.moves() if self.succeeds(state.play(move))]


def pairs_in_hand(state: State) -> int:
    """At least as many as the pairs that the seat to act can play, and exactly that without three of a kind."""
    return cards.paired(state.hands[state.turn]).bit_count() // 2


def smashes(state: State) -> list[str]:
    """The ways to play a pair that smash a building."""
    hand = state.hands[state.turn]
    found = []
    for card in members(cards.paired(hand)):
        stops = city.stops(state.monsters, state.buildings, cards.suit_of(card), cards.FOOTPRINTS[card])
        for building in members(stops & state.buildings):
            same_value = members(hand & cards.OF_VALUE[cards.value_of(card)])
            found += [pair(card, partner, building) for partner in same_value if partner != card]
    return found


def judge(puzzle: Puzzle, moves: Sequence[str]) -> Verdict:
    start = parse(puzzle.position)
    states = list(accumulate(moves, State.play, initial=start))
    prover = Prover(start, puzzle.count)
    for state in states:
        if prover.missing(state) <= 0:
            return Verdict.SOLVED
        if state.wait != "pair":  # The pairs have run out. Any that come from an ask or a draw do not count.
            return Verdict.FAILED
    return Verdict.OPEN if prover.succeeds(states[-1]) else Verdict.FAILED


def solution(puzzle: Puzzle) -> list[str]:
    state = parse(puzzle.position)
    prover = Prover(state, puzzle.count)
    line = []
    while prover.missing(state) > 0:
        move = prover.right_moves(state)[0]
        line.append(move)
        state = state.play(move)
    return line

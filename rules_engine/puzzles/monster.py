"""The referee of a Go Monster! puzzle, which tries every way to play the turn."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import reduce
from itertools import accumulate

from rules_engine.bits import members
from rules_engine.go_monster import State, cards, city, parse
from rules_engine.go_monster.events import values_shown
from rules_engine.go_monster.moves import decode, pair
from rules_engine.puzzles.puzzle import Puzzle, Theme, Verdict


class Prover(ABC):
    """Decides whether the seat to act in `start` can reach a goal without luck, and remembers what it works out."""

    def __init__(self, start: State) -> None:
        self._solver = start.turn
        self._known: dict[State, bool] = {}

    @abstractmethod
    def is_reached(self, state: State) -> bool:
        """Whether the goal has been reached."""

    @abstractmethod
    def promising_moves(self, state: State) -> list[str]:
        """The moves that need no luck, less some of those that provably come too late."""

    def succeeds(self, state: State) -> bool:
        """Whether the goal has been reached, or still can be."""
        if self.is_reached(state):
            return True
        if state not in self._known:
            self._known[state] = any(self.succeeds(state.play(move)) for move in self.promising_moves(state))
        return self._known[state]

    def right_moves(self, state: State) -> list[str]:
        """The moves after which the goal is still within reach."""
        return [move for move in self.promising_moves(state) if self.succeeds(state.play(move))]


class SmashProver(Prover):
    """A prover whose goal is to smash `count` buildings. Pairs that come from an ask or a draw do not count."""

    def __init__(self, start: State, count: int) -> None:
        super().__init__(start)
        self._target = start.smashed[start.turn] + count

    def is_reached(self, state: State) -> bool:
        return state.smashed[self._solver] >= self._target

    def promising_moves(self, state: State) -> list[str]:
        missing = self._target - state.smashed[self._solver]
        if state.wait != "pair" or missing > pairs_in_hand(state):  # A pair smashes one building at most.
            return []
        return smashes(state) if missing == pairs_in_hand(state) else state.moves()


class WinProver(Prover):
    """A prover whose goal is to win in this turn. An ask is no gamble if `memory` shows that it will succeed."""

    def __init__(self, start: State, memory: Collection[str]) -> None:
        super().__init__(start)
        self._start = start
        self._memory = memory

    def is_reached(self, state: State) -> bool:
        return state.outcome is not None and state.outcome.winners == (self._solver,)

    def promising_moves(self, state: State) -> list[str]:
        if state.wait == "ask":
            return [move for move in state.moves() if self._is_sure(state, move)]
        return state.moves() if state.wait == "pair" else []

    def _is_sure(self, state: State, move: str) -> bool:
        ask = decode(move)
        held = cards.OF_VALUE[ask.value]
        has_given_none = state.hands[ask.seat] & held == self._start.hands[ask.seat] & held
        return has_given_none and ask.value in values_shown(self._memory, ask.seat)


def prover_of(puzzle: Puzzle, start: State) -> Prover:
    if puzzle.theme == Theme.MISSED_WIN:
        return WinProver(start, puzzle.memory)
    return SmashProver(start, puzzle.count)


def pairs_in_hand(state: State) -> int:
    """Count the pairs that the seat to act can play. With three of a kind, the count may be too high."""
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
    prover = prover_of(puzzle, start)
    for state, move in zip(states, moves, strict=False):
        if prover.is_reached(state):
            return Verdict.SOLVED
        if move not in prover.promising_moves(state):
            return Verdict.FAILED
    if prover.is_reached(states[-1]):
        return Verdict.SOLVED
    return Verdict.OPEN if prover.succeeds(states[-1]) else Verdict.FAILED


def solution(puzzle: Puzzle) -> list[str]:
    state = parse(puzzle.position)
    prover = prover_of(puzzle, state)
    line = []
    while not prover.is_reached(state):
        move = prover.right_moves(state)[0]
        line.append(move)
        state = state.play(move)
    return line


def next_move(puzzle: Puzzle, moves: Sequence[str]) -> str:
    """A right move after `moves`, which must have left the puzzle open."""
    start = parse(puzzle.position)
    return prover_of(puzzle, start).right_moves(reduce(State.play, moves, start))[0]

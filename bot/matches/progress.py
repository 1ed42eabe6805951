"""The secret part of a match: its position, and enough of its past to tell the last round without the log."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules_engine import Event, State


class Ply(NamedTuple):
    before: State
    move: str
    after: State


class Progress:
    def __init__(self, anchor: State, moves: Iterable[str] = (), seen: Iterable[str] = ()) -> None:
        self.state = anchor
        self.turns: list[list[Ply]] = [[]]
        """The plies since the anchor, turn by turn. The last turn is the one under way, and may be empty."""
        self.seen = set(seen)
        """The kinds of event that happened before the anchor."""
        for move in moves:
            self.play(move)

    @property
    def anchor(self) -> State:
        return self.turns[0][0].before if self.turns[0] else self.state

    @property
    def moves(self) -> list[str]:
        return [ply.move for turn in self.turns for ply in turn]

    def play(self, move: str) -> None:
        before = self.state
        self.state = before.play(move)
        self.turns[-1].append(Ply(before, move, self.state))
        if self.state.turn != before.turn:
            self.turns.append([])

    def trim(self) -> None:
        """Move the anchor up, keeping the latest turn of each seat, whether or not it is over."""
        while len(self.turns) > self.state.seats + (not self.turns[-1]):
            self.seen.update(event.kind for event in _events(self.turns.pop(0), None))

    def told_to(self, seat: int | None) -> list[list[Event]]:
        """The events of each turn that has any, as `seat` saw them."""
        return [_events(turn, seat) for turn in self.turns if turn]

    def decisions(self) -> int:
        """How many moves of the turn under way were the player's own."""
        return sum(not ply.before.chances() for ply in self.turns[-1])

    def undoable(self) -> int:
        """How many moves an undo takes back: the whole turn under way, unless chance has had a part in it."""
        return _reversible(self.turns[-1])

    def retractable(self, seat: int) -> int:
        """How many moves lead back to the start of the last turn that `seat` completed; 0 if chance is in the way."""
        plies = list(self.turns[-1])
        for turn in reversed(self.turns[:-1]):
            plies = turn + plies
            if turn[0].before.turn == seat:
                return _reversible(plies)
        return 0


def _events(plies: Sequence[Ply], seat: int | None) -> list[Event]:
    return [event.seen_by(seat) for before, move, after in plies for event in before.events(move, after)]


def _reversible(plies: Sequence[Ply]) -> int:
    if not plies or plies[0].before.forced() or any(ply.before.chances() for ply in plies):
        return 0
    return len(plies)


def surviving(log: Iterable[tuple[str, str]]) -> list[str]:
    """The moves of a log, given as kinds and entries, without those that were undone."""
    moves: list[str] = []
    for kind, entry in log:
        if kind == "move":
            moves.append(entry)
        elif kind == "undo":
            del moves[-int(entry) :]
    return moves

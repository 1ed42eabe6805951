"""The secret part of a match: its position, and enough of its past to describe the last round without the log."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.matches.model.kinds import Ending, LogKind
from rules_engine import Event, State


class Ply(NamedTuple):
    """One move, of a player or of chance, with the positions on either side of it."""

    before: State
    move: str
    after: State


class Departure(NamedTuple):
    seat: int
    how: Ending
    after: int
    """How many moves had been played since the anchor."""

    def earlier_by(self, moves: int) -> "Departure":
        """Return this departure, counted from an anchor that many moves later."""
        return self._replace(after=self.after - moves)


class Progress:
    """A position (the anchor) and the moves since. It may hold a whole game, or only its last round."""

    def __init__(
        self,
        anchor: State,
        moves: Iterable[str] = (),
        departures: Iterable[Departure] = (),
        memory: Iterable[str] = (),
    ) -> None:
        self.state = anchor
        self.turns: list[list[Ply]] = [[]]
        """The plies since the anchor, turn by turn. The last turn is the one under way, and may be empty."""
        self.departures = list(departures)
        self.memory = set(memory)
        """What every player remembered at the anchor, as `Event.update_memory` keeps it."""
        for move in moves:
            self.play(move)

    @property
    def anchor(self) -> State:
        return self.turns[0][0].before if self.turns[0] else self.state

    @property
    def plies(self) -> list[Ply]:
        return [ply for turn in self.turns for ply in turn]

    @property
    def moves(self) -> list[str]:
        return [ply.move for turn in self.turns for ply in turn]

    @property
    def mid_turn(self) -> bool:
        return bool(self.turns[-1])

    def play(self, move: str) -> None:
        before = self.state
        self.state = before.play(move)
        self.turns[-1].append(Ply(before, move, self.state))
        if self.state.turn != before.turn:
            self.turns.append([])

    def note_departure(self, seat: int, how: Ending) -> None:
        self.departures.append(Departure(seat, how, len(self.moves)))

    def until(self, count: int) -> "Progress":
        """Return the game as it stood after `count` moves. It keeps the departures that are still to come."""
        return Progress(self.anchor, self.moves[:count], self.departures, self.memory)

    def between(self, first: int, last: int) -> "Progress":
        """Return the part of the game from move `first` to move `last`. It keeps the departures still to come."""
        start = self.plies[first - 1].after if first else self.anchor
        to_come = [each for each in self.departures if each.after > first or last == 0]
        return Progress(start, self.moves[first:last], departures=[each.earlier_by(first) for each in to_come])

    def trim(self) -> None:
        """Move the anchor forward, keeping the latest turn of each seat, whether or not it is over."""
        kept = self.state.seats if self.mid_turn else self.state.seats + 1
        while len(self.turns) > kept:
            dropped = self.turns.pop(0)
            for event in events_of(dropped, None):
                event.update_memory(self.memory)
            shifted = [each.earlier_by(len(dropped)) for each in self.departures]
            self.departures = [each for each in shifted if each.after >= 0]

    def events_seen_by(self, seat: int | None) -> list[list[Event]]:
        """Return the events of each turn that has any, as `seat` saw them."""
        return [events_of(turn, seat) for turn in self.turns if turn]

    def undoable(self) -> int:
        """Return how many moves an undo takes back: the whole turn so far, or 0 if chance has had a part in it."""
        return _reversible_length(self.turns[-1])

    def takeback_length(self, seat: int) -> int:
        """Return how many moves lead back to the start of the last turn that `seat` completed.

        It is 0 if chance is in the way, and while `seat` is in the middle of a turn, which is the time for an undo.
        """
        if self.mid_turn and self.state.turn == seat:
            return 0
        plies = list(self.turns[-1])
        for turn in reversed(self.turns[:-1]):
            plies = turn + plies
            if turn[0].before.turn == seat:
                return _reversible_length(plies)
        return 0


def events_of(plies: Sequence[Ply], seat: int | None) -> list[Event]:
    """Return the events of these plies, as `seat` saw them."""
    return [event.seen_by(seat) for before, move, after in plies for event in before.events(move, after)]


def _reversible_length(plies: Sequence[Ply]) -> int:
    if not plies or plies[0].before.forced() or any(ply.before.chances() for ply in plies):
        return 0
    return len(plies)


def from_log(start: State, log: Iterable[tuple[int, str, str]]) -> Progress:
    """Build a whole game from the seat, kind and entry of each log row. Raise ValueError if they make no game."""
    moves: list[str] = []
    departures = []
    for seat, kind, entry in log:
        if kind == LogKind.LEAVE:
            departures.append(Departure(seat, Ending(entry), len(moves)))
        else:
            _apply_log_row(moves, kind, entry)
    return Progress(start, moves, departures=departures)


def surviving_moves(log: Iterable[tuple[str, str]]) -> list[str]:
    """Return the moves that were not undone, from the kind and entry of each log row."""
    moves: list[str] = []
    for kind, entry in log:
        _apply_log_row(moves, kind, entry)
    return moves


def _apply_log_row(moves: list[str], kind: str, entry: str) -> None:
    if kind == LogKind.MOVE:
        moves.append(entry)
    elif kind == LogKind.UNDO:
        del moves[-int(entry) :]

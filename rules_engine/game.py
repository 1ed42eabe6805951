"""What every game offers. A move is its notation, as a plain string."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Protocol, Self, runtime_checkable


class IllegalMove(ValueError):
    """A refused move: `code` names the rule that it breaks, and `facts` are the squares or cards concerned."""

    def __init__(self, code: str, **facts: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={value}" for name, value in self.facts.items())])


class ChoicePending(IllegalMove):
    """The move was refused because an earlier move of this turn opened a choice, which must be answered first."""


class Outcome(NamedTuple):
    """How a game ended. Every seat that shares a win or a draw is among the `winners`."""

    winners: tuple[int, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Event:
    """Something that a move did, during the turn of `seat`."""

    seat: int

    @property
    def kind(self) -> str:
        """A name for this sort of event. Stored matches hold these names, so they never change."""
        return type(self).__name__.lower()

    def update_memory(self, memory: set[str]) -> None:
        """Change what the whole table remembers, which outlasts the events. Its entries are words, and are stored."""

    def seen_by(self, seat: int | None) -> Self:
        """Return this event without whatever is hidden from `seat` (None is a spectator)."""
        return self


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """The move ended the game."""

    outcome: Outcome


@runtime_checkable
class View(Protocol):
    """What one seat, or a spectator, knows of a position."""

    @property
    def turn(self) -> int:
        """The seat that is to act, from 0."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    def moves(self) -> Sequence[str]:
        """Return the legal moves, as far as the viewer may know them."""


@runtime_checkable
class State(View, Protocol):
    """A whole position: immutable, hashable and picklable. `str(state)` is its notation."""

    @property
    def seats(self) -> int:
        """The number of players."""

    @property
    def scores(self) -> tuple[int, ...]:
        """A number for each seat, by which a finished game ranks them: higher is better."""

    def chances(self) -> Sequence[tuple[str, int]]:
        """Return each chance move with its weight, or nothing when a player is to act."""

    def forced(self) -> str | None:
        """Return a move that everyone can see is no decision, if any, so that a table may play it for the player."""

    def play(self, move: str) -> Self:
        """Return the position after `move`. Raises IllegalMove."""

    def events(self, move: str, after: Self | None = None) -> list[Event]:
        """Return all that `move` would do, secrets included. Raises IllegalMove. `after` saves playing it again."""

    def view(self, seat: int | None) -> View:
        """Return what `seat` knows of this position (None is a spectator)."""


class Game(NamedTuple):
    """The description of one game: its name, its seats, and how to get a position of it."""

    name: str
    """The first word of its notation."""
    seats: range
    """The numbers of players that it allows."""
    secret: bool
    """Whether a seat knows things that others do not. Such a game cannot have moves taken back."""
    parse: Callable[[str], State]
    set_up: Callable[[Random, int, bool], State]
    """A start position from a random generator, the number of seats, and whether the game's option is on."""
    is_setting_up: Callable[[State], bool] = lambda state: False
    """Whether the players are still placing their pieces. Those turns do not count as having played."""
    resembles: Callable[[Any, Any], bool] = lambda state, view: state.view(view.turn) == view
    """Whether a state is so like the position of a view that advice on one would be advice on the other."""


def roll(chances: Sequence[tuple[str, int]], rng: Random) -> str:
    """Pick one of `state.chances()`, each as likely as its weight."""
    moves, weights = zip(*chances, strict=True)
    move: str = rng.choices(moves, weights)[0]
    return move

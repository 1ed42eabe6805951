"""An event as plain data. It is read afresh and whole for each thing that is done to it."""

from enum import StrEnum
from typing import NamedTuple

from bot.matches.model.kinds import Pace
from bot.matches.model.values import Person, Place
from bot.runtime.time import DAY, MINUTE

LAST_GAMES_SECONDS = 3 * MINUTE
"""How long before an arena's end it stops starting games."""
EMPTY_ARENA_SECONDS = 5 * MINUTE
"""How long an arena with nobody in it waits for someone to come back."""
REMINDER_SECONDS = 10 * MINUTE
MOST_MISSES = 4
"""A weekly arena stops once it has been called off this many times in a row."""


class Kind(StrEnum):
    """The two kinds of event. The values of this file's enums are stored, so they never change."""

    ARENA = "arena"
    LEAGUE = "league"


class Format(NamedTuple):
    """The numbers that differ between arenas and leagues."""

    pace: Pace
    fewest: int
    most: int
    check_seconds: float
    """The gap between two checks of a running event. A longer gap counts as an outage."""
    permission_wait_seconds: float


FORMATS = {
    Kind.ARENA: Format(Pace.FAST, fewest=2, most=64, check_seconds=5, permission_wait_seconds=15 * MINUTE),
    Kind.LEAGUE: Format(Pace.DAILY, fewest=3, most=60, check_seconds=10 * MINUTE, permission_wait_seconds=DAY),
}


class Outcome(StrEnum):
    PLAYED = "played"
    DESERTED = "deserted"
    """It has results, but then everyone left."""
    TOO_FEW = "too_few"
    NO_RESULTS = "no_results"
    CANCELLED = "cancelled"
    GONE = "gone"
    """Its channel was deleted, or its server removed the bot."""
    NO_ACCESS = "no_access"
    LOST = "lost"
    """Its time had passed when a backup was restored."""

    @property
    def has_podium(self) -> bool:
        return self in (Outcome.PLAYED, Outcome.DESERTED)


class State(StrEnum):
    """Whether an entrant is to be given games."""

    IN = "in"
    PAUSED = "paused"
    """They missed a game of an arena, and get no more until they join again. They still count towards its 64."""
    LEFT = "left"


class Plan(NamedTuple):
    """What the organiser asked for."""

    kind: Kind
    game: str
    name: str
    repeats: bool
    planned_at: float
    """When it was first meant to start."""
    lasts: float
    zone: str | None = None
    """The time zone in which a weekly series keeps its hour."""
    series_at: float | None = None
    """When the first of its series was meant to start, unless this is the first. Each week is counted from that."""
    misses: int = 0
    """How many of its series were called off in a row, just before it."""


class Entrant(NamedTuple):
    id: int
    person: Person
    state: State
    changed_at: float
    group: int = 0
    """Their group's number, from 1, in a league that has started."""
    called: bool = False
    """Whether a league's one ping has been sent to them."""


class Game(NamedTuple):
    """What an event needs to know of one of its matches."""

    match_id: str
    entrants: tuple[int, int]
    """Their ids, in seat order. One who has been erased is no longer among the event's entrants."""
    group: int = 0
    created_at: float = 0
    ended_at: float | None = None
    places: tuple[int, int] | None = None
    """Each seat's place, if the game has a result."""
    timed_out: bool = False
    channel_id: int = 0
    thread_wait: str | None = None
    has_table: bool = True
    has_deadline: bool = True
    closes_at: float | None = None
    moved: tuple[bool, bool] = (True, True)
    present: tuple[bool, bool] = (False, False)
    """`moved` and `present` copy the fields of the match's seats."""
    is_short: bool = False
    """Whether it ended before each had played enough for it to count."""

    @property
    def live(self) -> bool:
        return self.ended_at is None


class Event(NamedTuple):
    """An arena or a league, with its entrants and games. The migration that creates `events` explains the times."""

    id: int
    place: Place
    plan: Plan
    starts_at: float
    ends_at: float | None = None
    outcome: Outcome | None = None
    ended_at: float | None = None
    tended_at: float = 0
    held_at: float | None = None
    message_id: int | None = None
    drawn: int = 0
    announced: bool = False
    moves_untold: int = 0
    """How often its start has been moved since its entrants were last told."""
    reminded: bool = False
    organiser: Person | None = None
    """Who opened it, or None once they have left the server, been barred or been erased."""
    canceller: Person | None = None
    entrants: tuple[Entrant, ...] = ()
    games: tuple[Game, ...] = ()
    """Its games, the oldest first."""

    @property
    def format(self) -> Format:
        return FORMATS[self.plan.kind]

    @property
    def is_arena(self) -> bool:
        return self.plan.kind == Kind.ARENA

    @property
    def has_started(self) -> bool:
        return self.ends_at is not None

    @property
    def is_running(self) -> bool:
        return self.has_started and self.outcome is None

    @property
    def takes_entries(self) -> bool:
        """Whether people may join: a league until it starts, and an arena for as long as it starts games."""
        if self.outcome or self.ends_at is None:
            return self.outcome is None
        return self.is_arena and self.tended_at < self.ends_at - LAST_GAMES_SECONDS

    @property
    def is_paused(self) -> bool:
        """Whether it is paused because the bot lacks a permission. One with no more games to start goes on."""
        return self.held_at is not None and self.takes_entries

    @property
    def is_a_miss(self) -> bool:
        """Whether it is a weekly arena that was called off because too few joined or played."""
        return self.is_arena and self.plan.repeats and self.outcome in (Outcome.TOO_FEW, Outcome.NO_RESULTS)

    @property
    def stops_its_series(self) -> bool:
        return self.is_a_miss and self.plan.misses + 1 >= MOST_MISSES

    @property
    def allows_removal(self) -> bool:
        """Whether an entrant can be removed. In a league under way, that would decide their games for others."""
        return self.is_arena or not self.has_started

    @property
    def staying(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.state != State.LEFT]

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.state == State.IN]

    @property
    def live_games(self) -> list[Game]:
        return [game for game in self.games if game.live]

    @property
    def deserted_at(self) -> float | None:
        """When a running arena will end for being empty. It is None while anyone is in it or a game is on."""
        if self.active or self.live_games:
            return None
        last_signs = [entrant.changed_at for entrant in self.entrants] + [game.ended_at or 0 for game in self.games]
        return max([self.starts_at, *last_signs]) + EMPTY_ARENA_SECONDS

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.person.user_id == user_id), None)

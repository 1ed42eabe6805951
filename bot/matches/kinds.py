"""The closed sets of a match. Their values are stored and stand in buttons, so they never change."""

from enum import StrEnum


class Status(StrEnum):
    """How far a match has come."""

    OPEN = "open"
    """A challenge or a lobby."""
    PLAYING = "playing"
    FINISHED = "finished"
    """It has a result."""
    CLOSED = "closed"
    """It ended without a result."""


class Ending(StrEnum):
    """Why a match ended. The first four give it a result."""

    PLAYED = "played"
    AGREED = "agreed"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    STOPPED = "stopped"
    REPLACED = "replaced"
    IDLE = "idle"
    GONE = "gone"
    """Its channel was deleted, or its server removed the bot."""


class Notice(StrEnum):
    """What a ping is about."""

    CHALLENGE = "challenge"
    START = "start"
    TURN = "turn"
    HURRY = "hurry"
    DRAW = "draw"
    TAKEBACK = "takeback"
    RESULT = "result"


class Offer(StrEnum):
    """What one player can propose to the other."""

    DRAW = "draw"
    TAKEBACK = "takeback"


class Note(StrEnum):
    """Something that happened and was not a move. The table mentions it until a person next moves."""

    UNDONE = "undone"
    TAKEN_BACK = "taken_back"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"


class Pace(StrEnum):
    """How long a turn may take. `clock.PACES` has the times."""

    LIVE = "live"
    SLOW = "slow"


class LogKind(StrEnum):
    """What a row of a match's log records."""

    MOVE = "move"
    UNDO = "undo"
    LEAVE = "leave"
    LOST = "lost"
    """A row that `rescue` could not read."""


class Exit(StrEnum):
    """The ways out of a challenge or a lobby."""

    LEAVE = "leave"
    DECLINE = "decline"
    CANCEL = "cancel"


class Stakes(StrEnum):
    """What resigning would mean just now. A confirmation names the one that it described."""

    LOBBY = "lobby"
    """The game has not begun."""
    TOO_EARLY = "too_early"
    """The game ends, and does not count."""
    LOSS = "loss"
    EARLY_STAND_IN = "early_stand_in"
    """The computer takes the seat, and the game does not count for the leaver."""
    STAND_IN = "stand_in"
    """The computer takes the seat, and the leaver ranks last."""

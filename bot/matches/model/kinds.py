"""The enums of a match. Their values are stored in the database and in buttons, so they must never change."""

from enum import StrEnum


class Status(StrEnum):
    OPEN = "open"
    """It is a challenge or a lobby."""
    PLAYING = "playing"
    FINISHED = "finished"
    """It has a result."""
    CLOSED = "closed"
    """It ended without a result."""


class Ending(StrEnum):
    """Why a match ended. The first four give it a result, as do the last two."""

    PLAYED = "played"
    AGREED = "agreed"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    OPENER_GONE = "opener_gone"
    """Whoever opened the challenge or the lobby has left the server."""
    STOPPED = "stopped"
    REPLACED = "replaced"
    IDLE = "idle"
    GONE = "gone"
    """Its channel was deleted, or its server removed the bot."""
    GRADED = "graded"
    """The feature that guided it has graded the attempt."""
    NO_SHOW = "no_show"
    """One of a found pair made no first move. The match's `note_seat` says who."""
    DESERTED = "deserted"
    """Neither player of an organised game came."""
    FORFEITED = "forfeited"
    """One player of an organised game made no first move, or left its event."""
    USED_MORE_TIME = "used_more_time"
    """An organised game was unfinished at its closing time."""


class Notice(StrEnum):
    """What a ping is about."""

    CHALLENGE = "challenge"
    JOINED = "joined"
    OPENER = "opener"
    """The lobby has passed to this person."""
    START = "start"
    TURN = "turn"
    HURRY = "hurry"
    CLAIM = "claim"
    """The opponent's time has run out."""
    DRAW = "draw"
    TAKEBACK = "takeback"
    SLOWER = "slower"
    RESULT = "result"
    GATHERING = "gathering"
    """People who were looking for a game have a lobby, which will start by itself."""
    NO_SHOW = "no_show"
    THREAD_SLOW = "thread_slow"
    THREAD_REFUSED = "thread_refused"
    """There can be no thread, and the channel is busy."""
    IN_CHANNEL = "in_channel"
    """There can be no thread, so the match is in the channel itself."""
    MOVED = "moved"
    """The game's thread was deleted, and it has a new one."""
    LAST_CALL = "last_call"
    """An organised game will soon be forfeited."""
    FORFEITED = "forfeited"


class Offer(StrEnum):
    """What one player can propose to the others."""

    DRAW = "draw"
    TAKEBACK = "takeback"
    SLOWER = "slower"


class Note(StrEnum):
    """Something that happened and was not a move. The table mentions it until a person next moves."""

    UNDONE = "undone"
    TAKEN_BACK = "taken_back"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    SLOWED = "slowed"
    NOT_HERE = "not_here"
    """A game whose pace nobody chose has become daily, since a player made no first move."""
    ONLY_ASK = "only_ask"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"


class Pace(StrEnum):
    """How long a turn may take. `clock.PACES` has the times."""

    FAST = "fast"
    LIVE = "live"
    DAILY = "daily"
    SLOW = "slow"
    ANY = "any"
    """Nobody has chosen. Only a seek, a challenge or a lobby has this: its game is live or daily."""

    @property
    def is_quick(self) -> bool:
        """Whether a game is played in one sitting."""
        return self in (Pace.FAST, Pace.LIVE)


class Purpose(StrEnum):
    """What a private match is for, unless it is a feature's."""

    PRACTICE = "practice"
    RETRY = "retry"
    """Practice from a set position. It does not count in `/stats`."""


class BoardPurpose(StrEnum):
    """What a guided match is for, if its one person moves for every side and for chance."""

    EXPLORE = "explore"
    SHARED_PHONE = "shared_phone"
    """It began as a new game. It has a purpose of its own, so that exploring a position does not replace it."""


class Unrated(StrEnum):
    """Why a game that would have been rated was not. The first two depend on the same people's last 24 hours."""

    TOO_MANY = "too_many"
    GIVEN_UP_AGAIN = "given_up_again"
    SEASON_ENDED = "season_ended"
    FORFEITED = "forfeited"
    """A reason that is no longer given, but is still read from the games that release 3 finished."""


class LogKind(StrEnum):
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
    NO_STAKES = "no_stakes"
    """A game of this kind never counts."""
    TOO_EARLY = "too_early"
    """The game ends, and does not count."""
    LOSS = "loss"
    EARLY_STAND_IN = "early_stand_in"
    """The computer takes the seat, and the game does not count for the leaver."""
    STAND_IN = "stand_in"
    """The computer takes the seat, and the leaver ranks last."""


class Replacing(StrEnum):
    """What it would mean for someone to replace the match that holds a channel."""

    OWN_LOBBY = "own_lobby"
    NO_RESULT = "no_result"
    RESIGNING = "resigning"
    """They are one of its players, and would resign it."""
    LATE_PLAYER_LOSES = "late_player_loses"

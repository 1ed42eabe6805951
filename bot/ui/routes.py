"""The format of a button's `custom_id`: format version, match, revision, action and argument.

Buttons stay on Discord for ever. So an action keeps its name, and its argument may only gain optional fields. Format 2
is format 1 on a button that is shown away from its match's table.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_type_hints

from bot.matches.model.kinds import Pace
from bot.runtime.refusal import Refusal
from rules_engine.ai import Level

Record = TypeVar("Record", bound=tuple[Any, ...])
Value = TypeVar("Value")

NO_MATCH = "-"
REMOTE_FORMAT = "2"
_PATTERN = re.compile(r"([12]):([a-z0-9]{1,20}|-):([0-9]{1,9}):([a-z_]{1,20}):([ -~]{0,70})")


class Action(StrEnum):
    """What a button does. One cog's method handles each. A feature has an enum of its own."""

    # Help
    HELP = "help"
    RULES = "rules"
    PAGE = "page"
    # Opening a match
    FIND = "find"
    CHALLENGE = "challenge"
    CHALLENGE_WHOM = "challenge_whom"
    CHALLENGE_PICKED = "challenge_picked"
    AGAIN = "again"
    THREAD = "thread"
    REPLACE = "replace"
    PRACTICE = "practice"
    # The lobby
    JOIN = "join"
    LEAVE = "leave"
    DECLINE = "decline"
    CANCEL = "cancel"
    ADD_COMPUTER = "add_computer"
    SET_COMPUTER = "set_computer"
    REMOVE = "remove"
    START = "start"
    REMATCH = "rematch"
    WITHDRAW = "withdraw"
    # The table
    PLAY = "play"
    SELECT = "look"
    """Make half of a choice, such as selecting a fish."""
    HAND = "hand"
    HERE = "here"
    UNDO = "undo"
    CLAIM = "claim"
    AGREE = "agree"
    REFUSE = "refuse"
    HINT = "hint"
    ZOOM = "zoom"
    # More
    MORE = "more"
    HISTORY = "history"
    OFFER = "offer"
    RESIGN = "resign"
    CONFIRM_RESIGN = "confirm_resign"
    CLAIM_FROM_MENU = "claim_from_menu"
    END = "end"
    DISMISS = "dismiss"
    # Records
    GAMES = "games"
    LEADERS = "leaders"
    REPLAY = "replay"
    STEP = "step"
    DOWNLOAD = "download"
    SHARE_GAME = "share_game"
    SHARE_LEADERS = "share_leaders"
    # Settings and privacy
    LANGUAGE = "language"
    STYLE = "style"
    THREAD_SETTINGS = "thread_settings"
    GAMES_CHANNEL = "games_channel"
    CHALLENGE_THREADS = "challenge_threads"
    BARS = "bars"
    BAR = "bar"
    LIFT_BAR = "lift_bar"
    BLOCK = "block"
    BLOCKS = "blocks"
    UNBLOCK = "unblock"
    EXPORT = "export"
    ERASE = "erase"
    CONFIRM_ERASE = "confirm_erase"


class Route(NamedTuple):
    """A decoded `custom_id`: all that the bot learns from a button when it is tapped."""

    action: str
    match_id: str = NO_MATCH
    revision: int = 0
    argument: str = ""
    remote: bool = False
    """Whether it is away from the match's table, so that its person's access is checked at each tap."""

    def __str__(self) -> str:
        return f"{REMOTE_FORMAT if self.remote else 1}:{self.match_id}:{self.revision}:{self.action}:{self.argument}"

    def read(self, record: type[Record]) -> Record:
        """Parse the argument as the named tuple that `pack` wrote. Raises Refusal."""
        return unpack(self.argument, record)

    def value(self, kind: type[Value]) -> Value:
        """Parse the argument as a single value. Raises Refusal."""
        try:
            return cast(Value, _unpack_field(self.argument, kind))
        except ValueError:
            raise Refusal("unknown_button") from None

    def optional(self, kind: type[Value]) -> Value | None:
        return self.value(kind) if self.argument else None


def decode(custom_id: str) -> Route:
    """Parse a `custom_id`. Raises Refusal for any text that is not a route."""
    found = _PATTERN.fullmatch(custom_id)
    if not found:
        raise Refusal("unknown_button")
    version, match_id, revision, action, argument = found.groups()
    return Route(action, match_id, int(revision), argument, remote=version == REMOTE_FORMAT)


def pack(value: object) -> str:
    """Write a button's argument. A named tuple becomes its values with commas between, and None becomes ""."""
    if isinstance(value, tuple):
        return ",".join(map(pack, value))
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None else str(value)


def unpack(text: str, record: type[Record]) -> Record:
    """Parse what `pack` wrote, by the types of the record's fields. Those with a default may be missing."""
    texts = text.split(",")
    types = _field_types(record)
    try:
        if len(texts) > len(types):
            raise ValueError("too many fields")
        make: Callable[..., Record] = record
        return make(*map(_unpack_field, texts, types))
    except (ValueError, TypeError):
        raise Refusal("unknown_button") from None


@cache
def _field_types(record: type) -> list[Any]:
    return list(get_type_hints(record).values())


def _unpack_field(text: str, field_type: Any) -> object:
    kind, *optional = get_args(field_type) or (field_type,)
    if optional and not text:
        return None
    return kind(number(text) if kind in (int, bool) else text)


def number(text: str) -> int:
    """Parse a number from a route's argument. Raises Refusal."""
    if not re.fullmatch("[0-9]{1,20}", text) or int(text) >= 2**63:  # SQLite takes none larger.
        raise Refusal("unknown_button")
    return int(text)


def page(text: str) -> int:
    """Parse a page number, and cap it far past any real last page. Raises Refusal."""
    return min(number(text), 1_000_000)


class PageOf(NamedTuple):
    """A page of a game's rules, or of its leaderboard."""

    game: str
    page: int


class RequestedGame(NamedTuple):
    """The game that someone asked for, when they found the channel busy."""

    game: str
    opponent_id: int | None
    computer: Level | None
    pace: Pace
    option: bool


class ComputerSeat(NamedTuple):
    """A computer's new level, or None to give its seat back."""

    seat: int
    level: Level | None
    line_up: int | None = None


class SeatInLobby(NamedTuple):
    """A seat in a lobby, with the line-up of players that the button was drawn for."""

    seat: int
    line_up: int


class ReplayStep(NamedTuple):
    """The step of a replay to show. Two buttons may lead to one step, and Discord needs their ids to differ."""

    step: int
    button: str


class PracticeChoice(NamedTuple):
    """The practice game that someone wants. Release 1's buttons name only the game."""

    game: str | None
    level: Level | None = None
    replacing: str | None = None
    """The id of the game under way that the person has agreed to give up for it."""
    goes_first: bool | None = None
    """Whether the person moves first. None leaves it to chance."""

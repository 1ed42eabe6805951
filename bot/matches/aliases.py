"""What a match offered in release 1, when all its fields were flat. Nothing in the bot uses this.

The names are added as the classes are made, where mypy cannot see them. So new code cannot use them by mistake.
"""

from dataclasses import fields
from inspect import Parameter, Signature
from typing import Any, TypeVar

from bot.matches import kinds
from bot.matches.clock import Clock
from bot.matches.place import Place
from bot.matches.progress import Progress
from bot.matches.refusal import Refusal
from bot.matches.seat import Seat
from bot.store.matches import GROUPS

Class = TypeVar("Class", bound=type)

_ARGUMENTS = (
    *("id", "game", "guild_id", "channel_id", "locale", "pace", "option", "created_at", "active_at", "seats", "status"),
    *("ending", "ended_at", "rematch_id", "start", "progress", "revision", "version", "deadline", "reminders"),
    *("overdue", "think_at", "offer", "offer_seat", "note", "note_seat", "notice", "notice_for", "notice_no"),
    *("message_id", "shown", "ping_id", "ping_no", "entries", "turn_passed"),
)
_MOVED = {column: (group, index) for group, columns in GROUPS.items() for index, column in enumerate(columns)}
_MOVED |= {"entries": ("change", 0), "turn_passed": ("change", 1)}
_BLANKS = {"place": Place(0, 0), "clock": Clock(kinds.Pace.LIVE, 0)}


def _moved_field(group: str, index: int) -> property:
    def write(match: Any, value: object) -> None:
        old = getattr(match, group)
        setattr(match, group, old._replace(**{old._fields[index]: value}))

    return property(lambda match: getattr(match, group)[index], write)


class _OfAnyMatch:
    @property
    def called(self: Any) -> list[Seat]:
        return list(self.pinged_seats)

    @property
    def under_way(self: Any) -> Progress:
        if not isinstance(self.progress, Progress):
            raise Refusal("not_started")
        return self.progress

    def call(self: Any, notice: kinds.Notice, seats: list[int]) -> None:
        self.ping = self.ping.followed_by(notice, seats)


class _OfAPublicMatch:
    start = None
    turn_passed = False
    entries = property(lambda self: [])
    turn = property(lambda self: self.under_way.state.turn)

    @property
    def progress(self) -> Progress | None:
        return None

    def log(self: Any, seat: int, kind: str, entry: str) -> None:
        self.revision += 1

    def change_seat(self: Any, number: int, **changes: Any) -> None:
        self.seats = (*self.seats[:number], self.seats[number]._replace(**changes), *self.seats[number + 1 :])


def _add_names(cls: type, *sources: type) -> None:
    names: dict[str, object] = {name: _moved_field(*where) for name, where in _MOVED.items()}
    for source in sources:
        names |= {name: member for name, member in vars(source).items() if not name.startswith("_")}
    for name, member in names.items():
        setattr(cls, name, member)


def of_public_match(cls: Class) -> Class:
    _add_names(cls, _OfAnyMatch, _OfAPublicMatch)
    return cls


def of_match(cls: Class) -> Class:
    """Arguments without keywords are in release 1's order."""
    _add_names(cls, _OfAnyMatch)
    by_keyword = vars(cls)["__init__"]

    def __init__(self: Any, *values: Any, **named: Any) -> None:
        named = dict(**dict(zip(_ARGUMENTS[: len(values)], values, strict=True)), **named)
        moved = {name: named.pop(name) for name in named.keys() & _MOVED.keys()}
        by_keyword(self, **(_BLANKS | named if moved else named))
        for name, value in moved.items():
            setattr(self, name, value)

    names = dict.fromkeys([*_ARGUMENTS, *(field.name for field in fields(cls))])
    parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=...) for name in names]
    for name, member in {"__init__": __init__, "__signature__": Signature(parameters)}.items():
        setattr(cls, name, member)
    return cls

"""The ways in which names from release 1 are kept. A reader can skip this: nothing in the bot uses those names.

A match's fields were flat then. They are added where mypy cannot see them, so new code cannot use them by mistake.
"""

from collections.abc import Mapping
from dataclasses import fields
from inspect import Parameter, Signature
from operator import attrgetter
from typing import Any, TypeVar

from bot.matches import kinds
from bot.matches.clock import Clock
from bot.matches.place import Place
from bot.matches.progress import Progress
from bot.matches.refusal import Refusal
from bot.matches.seat import Seat
from bot.store.matches import GROUPS

Class = TypeVar("Class", bound=type)

_MATCH_ARGUMENTS = """id game guild_id channel_id locale pace option created_at active_at seats status ending ended_at
    rematch_id start progress revision version deadline reminders overdue think_at offer offer_seat note note_seat
    notice notice_for notice_no message_id shown ping_id ping_no entries turn_passed
    place_kind turn_began extended ping_table_id offer_votes"""
_MOVED = {column: (group, index) for group, columns in GROUPS.items() for index, column in enumerate(columns)}
_MOVED |= {"entries": ("change", 0), "turn_passed": ("change", 1)}


def renamed(name: str) -> Any:
    """An old name for the attribute `name`."""
    return property(attrgetter(name), lambda owner, value: setattr(owner, name, value))


def _moved_field(group: str, index: int) -> property:
    def write(match: Any, value: object) -> None:
        old = getattr(match, group)
        setattr(match, group, old._replace(**{old._fields[index]: value}))

    return property(lambda match: getattr(match, group)[index], write)


def with_old_arguments(cls: Class, order: str, **defaults: object) -> Class:
    """Make a dataclass take its arguments in this `order`. Those that are no longer fields are set afterwards."""
    by_keyword = vars(cls)["__init__"]
    old_names = order.split()
    field_names = [field.name for field in fields(cls)]
    no_longer_fields = {*old_names} - {*field_names}

    def __init__(self: Any, *values: Any, **named: Any) -> None:
        named = dict(**dict(zip(old_names[: len(values)], values, strict=True)), **named)
        moved = {name: named.pop(name) for name in no_longer_fields.intersection(named)}
        by_keyword(self, **(defaults | named))
        for name, value in moved.items():
            setattr(self, name, value)

    names = dict.fromkeys([*old_names, *field_names])
    signature = Signature([Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=...) for name in names])
    return _with_members(cls, {"__init__": __init__, "__signature__": signature})


def _with_members(cls: Class, members: Mapping[str, object]) -> Class:
    for name, member in members.items():
        setattr(cls, name, member)
    return cls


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


def _with_flat_names(cls: Class, *sources: type) -> Class:
    added = {name: member for source in sources for name, member in vars(source).items() if name[0] != "_"}
    return _with_members(cls, {name: _moved_field(*where) for name, where in _MOVED.items()} | added)


def of_public_match(cls: Class) -> Class:
    return _with_flat_names(cls, _OfAnyMatch, _OfAPublicMatch)


def of_match(cls: Class) -> Class:
    _with_flat_names(cls, _OfAnyMatch)
    return with_old_arguments(cls, _MATCH_ARGUMENTS, place=Place(0, 0), clock=Clock(kinds.Pace.LIVE, 0))

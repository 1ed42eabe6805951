"""How a message is to look: its language, the style of its board, and how it names the players."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.feature import Feature
from bot.locales import Words
from bot.matches.model.scene import PublicMatch
from bot.matches.model.values import Seat
from bot.ui import names


class BoardStyle(StrEnum):
    """What a board is made of, from the richest to the plainest."""

    SPRITES = "sprites"
    UNICODE = "unicode"
    TEXT = "text"


STYLES = tuple(style.value for style in BoardStyle)
SHORT_NAME = 16

Writer = Callable[[str, int], str]
"""`names.plain` for markdown, or `names.label` for a button."""


class RenderOptions(NamedTuple):
    """The language and the style of one message, with the methods that name players in it."""

    words: Words
    style: BoardStyle = BoardStyle.UNICODE
    emoji: Mapping[str, str] = {}
    """For the sprites style, how each sprite is written in a message."""
    neutral_names: bool = False
    """Whether to leave out people's own names, because the server's AutoMod refuses one."""
    features: Sequence[Feature] = ()
    """The features, which add their own buttons to the screens."""
    source_match: PublicMatch | None = None
    """The finished game that the match plays on from. Its computers are named for their seats in that one."""
    coordinates: bool = True
    """Whether a board of emoji has its letters and numbers. One that is only to be looked at can save their room."""

    def styled(self, key: str, **facts: object) -> str:
        """Return a sentence as `words` does, but prefer the entry `KEY_in_STYLE`, for a style that lacks a sign."""
        for_style = f"{key}_in_{self.style}"
        return self.words(for_style if for_style in self.words else key, **facts)

    def called(self, name: str, most: int = names.MAX_LENGTH, write: Writer = names.plain) -> str:
        """Return a person's name in a form that is safe to show."""
        if self.neutral_names:
            return self.words("seat.neutral")
        if names.label(name, most) == names.NO_NAME:
            return self.words("seat.nameless")
        return write(name, most)

    def owner(self, seat: Seat, most: int = names.MAX_LENGTH, write: Writer = names.plain) -> str:
        """Name whoever began in this seat. Within a match use `person`, which also tells namesakes apart."""
        if not seat.began_as_person:
            return self.words("seat.computer")
        if not seat.user_id:
            return self.words("seat.erased")
        return self.called(seat.name, most, write)

    def person(self, match: PublicMatch, number: int, most: int = names.MAX_LENGTH, write: Writer = names.plain) -> str:
        """Name whoever began in this seat. If two players would read alike, every person gets a number."""
        seat = match.seats[number]
        if (match.is_explored or not seat.began_as_person) and (source := self.source_match):
            original = self._replace(source_match=None).person(source, number, most, write)
            is_stand_in = source.seats[number].began_as_person and not match.is_explored
            return self.words("seat.stand_in", name=original) if is_stand_in else original
        if match.is_explored:
            return self.words(f"seat.{match.game}.{number}")
        if not seat.began_as_person:
            return _computer_name(self.words, match.seats, number)
        name = self.owner(seat, most, write)
        if self.neutral_names or _has_namesakes(self.words, match.seats, most):
            return self.words("seat.namesake", name=name, number=_person_number(match.seats, number))
        return name

    def name(self, match: PublicMatch, number: int, most: int = names.MAX_LENGTH, write: Writer = names.plain) -> str:
        """Name whoever plays this seat now, which may be a computer in place of someone who left."""
        person = self.person(match, number, most, write)
        return self.words("seat.stand_in", name=person) if match.seats[number].has_stand_in and match.live else person

    def heading(self, match: PublicMatch, number: int, most: int = names.MAX_LENGTH) -> str:
        """Return a seat's name in bold, with a computer's level."""
        name = f"**{self.name(match, number, most)}**"
        return name if match.is_explored else self.with_level(name, match.seats[number])

    def with_level(self, name: str, seat: Seat) -> str:
        """Return the `name` of a seat, followed by its level if it is a computer's."""
        if seat.began_as_person:
            return name
        return self.words("seat.with_level", name=name, level=self.words(f"level.{seat.computer}"))

    def listed(self, items: Sequence[str]) -> str:
        """Join items as in "a, b and c"."""
        if len(items) < 2:
            return "".join(items)
        return self.words("join.and", first=", ".join(items[:-1]), last=items[-1])

    def labelled_list(self, label_key: str, items: Iterable[str]) -> str:
        """Return a sentence such as "Buildings: a5, g8." or "Buildings: none."."""
        return self.words("board.list", what=self.words(label_key), where=", ".join(items) or self.words("board.none"))


def _computer_name(words: Words, seats: tuple[Seat, ...], number: int) -> str:
    computers = [each for each, seat in enumerate(seats) if not seat.began_as_person]
    if len(computers) == 1:
        return words("seat.computer")
    return words("seat.numbered", number=computers.index(number) + 1)


def _person_number(seats: tuple[Seat, ...], number: int) -> int:
    """Number a person from 1. It goes by their ids, so that it does not change when the seats are shuffled."""
    people = [each for each, seat in enumerate(seats) if seat.began_as_person]
    return sorted(people, key=lambda each: seats[each].user_id or math.inf).index(number) + 1


@lru_cache(maxsize=16)
def _has_namesakes(words: Words, seats: tuple[Seat, ...], most: int) -> bool:
    """Return whether two seats' names would read alike. It is cached, since each name on a table asks."""
    shown = []
    for number, seat in enumerate(seats):
        if seat.began_as_person:
            name = RenderOptions(words).owner(seat, most, names.label)
        else:
            name = _computer_name(words, seats, number)
        shown.append(name)
        if seat.has_stand_in:
            shown.append(words("seat.stand_in", name=name))
    return len(set(map(names.appearance, shown))) < len(shown)

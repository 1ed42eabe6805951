"""How a message is to look: its language, and the style of its board."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.locales import Words
from bot.matches.match import Match, Seat
from bot.ui import names

STYLES = ("sprites", "unicode", "text")
SHORT_NAME = 16


class Look(NamedTuple):
    words: Words
    style: str = "unicode"
    emoji: Mapping[str, str] = {}
    """For the sprites style, how each sprite is written in a message."""

    def owner(self, seat: Seat, most: int = names.LONGEST, write: Callable[[str, int], str] = names.plain) -> str:
        """Who began in this seat."""
        if not seat.began_as_person:
            return self.words("seat.computer")
        return write(seat.name, most) if seat.user_id else self.words("seat.erased")

    def name(
        self, match: Match, number: int, most: int = names.LONGEST, write: Callable[[str, int], str] = names.plain
    ) -> str:
        """Who plays this seat. Several computers are numbered."""
        seat = match.seats[number]
        if seat.began_as_person:
            owner = self.owner(seat, most, write)
            return self.words("seat.stand_in", name=owner) if seat.computer and match.live else owner
        computers = [n for n, each in enumerate(match.seats) if not each.began_as_person]
        if len(computers) == 1:
            return self.words("seat.computer")
        return self.words("seat.numbered", number=computers.index(number) + 1)

    def heading(self, match: Match, number: int) -> str:
        """A seat's name in bold, with a computer's level."""
        seat, name = match.seats[number], f"**{self.name(match, number)}**"
        if seat.began_as_person:
            return name
        return self.words("seat.with_level", name=name, level=self.words(f"level.{seat.computer}"))

    def listed(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.words("join.and", first=", ".join(items[:-1]), last=items[-1])

"""The people and computers at a table."""

from typing import NamedTuple

from rules_engine.ai import Level


class Person(NamedTuple):
    """A Discord user, with the name that they go by where they are playing."""

    user_id: int
    name: str


class Seat(NamedTuple):
    """One place at the table: who has it, and how they have fared."""

    user_id: int | None = None
    """The person's id, or None for a computer and for someone whose data has been erased."""
    name: str = ""
    computer: Level | None = None
    """The level that plays this seat, from the start or since its owner left."""
    invited: bool = False
    """Whether it is reserved for a person who has not yet accepted."""
    departure: int = 0
    """The order of leaving: 1 for the first seat to be left, 2 for the second, and 0 if its owner is still there."""
    moved: bool = False
    offered: int = -1
    """The revision at which this seat last made an offer."""
    wants_rematch: bool = False
    place: int | None = None
    """Its place in the result, where 1 is a winner. None until the match is finished."""
    rating: int | None = None
    rating_change: int | None = None
    turns: int | None = None
    """How many turns its owner played after the set-up. None until the match finishes, and in release 1's rows."""
    wish_ends: float | None = None
    """When its request for a rematch lapses."""
    present: bool = False
    """Whether its owner has said that they are at an organised game, in which they cannot move yet."""
    tips: str | None = None
    """The tips that its owner has been shown, with spaces between. Like `name`, it is read with the match."""

    @property
    def began_as_person(self) -> bool:
        return self.computer is None or self.departure > 0

    @property
    def is_person(self) -> bool:
        """Whether a person is still playing this seat."""
        return self.computer is None and not self.departure

    @property
    def has_stand_in(self) -> bool:
        """Whether its owner left, and the computer played on."""
        return self.computer is not None and self.departure > 0

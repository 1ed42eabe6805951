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
    """None for a computer, and for a person who has had their data erased."""
    name: str = ""
    computer: Level | None = None
    """The level that plays this seat, from the start or since its owner left."""
    invited: bool = False
    """Kept for a person who has not yet said yes."""
    departure: int = 0
    """1 for the first seat to be left, 2 for the second; 0 if its owner is still there."""
    moved: bool = False
    offered: int = -1
    """The revision at which this seat last made an offer."""
    wants_rematch: bool = False
    place: int | None = None
    """1 for a winner. None until the match is finished."""
    rating: int | None = None
    rating_change: int | None = None
    turns: int | None = None
    """How many turns its owner played after the set-up. Counted when the match finishes; release 1 did not count."""
    wish_ends: float | None = None
    """When the wish for a rematch lapses."""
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

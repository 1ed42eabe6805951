"""A position together with the rules, which is what other packages use."""

from random import Random
from typing import Self

from rules_engine.little_big_fish import events, legal, notation, play
from rules_engine.little_big_fish.position import FULL_BAG, NOWHERE, Position
from rules_engine.little_big_fish.sea import PLANKTON, Sea


class State(Position):
    """A position of Little Big Fish that can be played on, with the methods of `rules_engine.State`."""

    __slots__ = ()

    moves = legal.moves
    chances = legal.chances
    forced = legal.forced
    play = play.play
    events = events.events

    def view(self, seat: int | None) -> Self:
        """Return the state itself, since nothing is hidden in this game."""
        return self

    def __str__(self) -> str:
        return notation.write(self)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"


def parse(text: str) -> State:
    return State(*notation.read(text))


def set_up(rng: Random, seats: int = 2, last_fish_loses: bool = False) -> State:
    """An empty sea of shuffled and turned tiles, with orange to place its fish."""
    if seats != 2:
        raise ValueError(f"seats: Little Big Fish is for 2 players, not {seats}")
    layout = tuple((tile, rng.randrange(4)) for tile in rng.sample(PLANKTON, 4))
    return State(
        sea=Sea.of(layout),
        orange=0,
        pink=0,
        medium=0,
        large=0,
        turn=0,
        steps=2,
        wait="start",
        at=NOWHERE,
        eaten=("", ""),
        plankton=(PLANKTON, PLANKTON),
        bag=FULL_BAG,
        quiet=0,
        floor=1 if last_fish_loses else 0,
    )

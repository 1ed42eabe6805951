"""A position together with the rules: the game's public face."""

from random import Random

from rules_engine.bits import mask_of
from rules_engine.go_monster import cards, city, events, moves, notation, view
from rules_engine.go_monster.play import due, play
from rules_engine.go_monster.position import NO_VALUE, SEATS, Position


class State(Position):
    """See `rules_engine.State`."""

    __slots__ = ()

    chances = moves.chances
    moves = moves.moves
    play = play
    events = events.events
    view = view.view

    def forced(self) -> None:
        """Never a move: playing a lone option at once would tell the table what the hand holds."""

    def __str__(self) -> str:
        return notation.write(self)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"


def parse(text: str) -> State:
    return State(*notation.read(text))


def set_up(rng: Random, seats: int = 2, scatter: bool = False) -> State:
    if seats not in SEATS:
        raise ValueError(f"seats: Go Monster! is for 2 to 4 players, not {seats}")
    size = 7 if seats == 2 else 5
    dealt = rng.sample(range(52), size * seats)
    hands = tuple(mask_of(dealt[seat::seats]) for seat in range(seats))
    buildings = city.BUILDINGS
    if scatter:
        buildings = mask_of(rng.sample([s for s in city.NAMES if s not in city.LAIRS], city.BUILDING_COUNT))
    nothing = (0,) * seats
    return State(
        hands, nothing, cards.DECK ^ mask_of(dealt), nothing, city.LAIRS, buildings, 0, due(hands[0]), NO_VALUE
    )

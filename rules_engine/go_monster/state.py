"""A position together with the rules, which is what other packages use."""

from random import Random

from rules_engine.bits import mask_of
from rules_engine.go_monster import cards, city, events, moves, notation, view
from rules_engine.go_monster.play import next_decision, play
from rules_engine.go_monster.position import CARDS_DEALT, NO_VALUE, SEATS, Position


class State(Position):
    """A position of Go Monster! that can be played on, with the methods of `rules_engine.State`."""

    __slots__ = ()

    chances = moves.chances
    moves = moves.moves
    play = play
    events = events.events
    view = view.view

    def forced(self) -> str | None:
        """Return the ask of a player who has one card and one opponent.

        Everyone sees the size of a hand, and one card is no pair, so making that ask at once reveals nothing. Any other
        lone option is left to its player, since it would show that their hand holds a pair.
        """
        is_only_ask = self.wait == "ask" and self.seats == 2 and self.hands[self.turn].bit_count() == 1
        return self.moves()[0] if is_only_ask else None

    def __str__(self) -> str:
        return notation.write(self)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"


def parse(text: str) -> State:
    return State(*notation.read(text))


def set_up(rng: Random, seats: int = 2, scatter: bool = False) -> State:
    """Freshly dealt hands. With `scatter`, the buildings stand on random squares."""
    if seats not in SEATS:
        raise ValueError(f"seats: Go Monster! is for 2 to 4 players, not {seats}")
    dealt = rng.sample(range(len(cards.NAMES)), CARDS_DEALT[seats] * seats)
    hands = tuple(mask_of(dealt[seat::seats]) for seat in range(seats))
    buildings = city.BUILDINGS
    if scatter:
        free_squares = [square for square in city.NAMES if square not in city.LAIRS]
        buildings = mask_of(rng.sample(free_squares, city.BUILDING_COUNT))
    return State(
        hands=hands,
        played=(0,) * seats,
        pile=cards.DECK ^ mask_of(dealt),
        smashed=(0,) * seats,
        monsters=city.LAIRS,
        buildings=buildings,
        turn=0,
        wait=next_decision(hands[0]),
        asked=NO_VALUE,
    )

"""What one seat knows."""

from typing import NamedTuple

from rules_engine.game import Outcome
from rules_engine.go_monster.moves import asks, pairs
from rules_engine.go_monster.position import Position


class View(NamedTuple):
    """A position without its secrets. `seat` is None for a spectator."""

    seat: int | None
    hands: tuple[int | None, ...]
    """Each seat's cards; None for a hand that the viewer cannot see."""
    hand_sizes: tuple[int, ...]
    played: tuple[int, ...]
    pile_size: int
    smashed: tuple[int, ...]
    points: tuple[int, ...]
    monsters: tuple[int, ...]
    buildings: int
    turn: int
    wait: str
    """The kind of decision that comes next. On another seat's turn, `act` replaces both `pair` and `ask`."""
    asked: int
    outcome: Outcome | None

    @property
    def hand(self) -> int:
        """The viewer's own cards."""
        if self.seat is None:
            return 0
        return self.hands[self.seat] or 0

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat would score if the game ended now."""
        return tuple([points - cards for points, cards in zip(self.points, self.hand_sizes, strict=True)])

    def moves(self) -> list[str]:
        """Return the viewer's legal moves: none unless the decision is theirs."""
        if self.wait == "pair":
            return pairs(self.hand, self.monsters, self.buildings)
        return asks(self.hand, len(self.hands), self.turn) if self.wait == "ask" else []


def view(position: Position, seat: int | None) -> View:
    """Return what `seat` knows of `position` (None is a spectator). Every hand is shown once the game is over."""
    hands, played, pile, smashed, monsters, buildings, turn, wait, asked = position
    if seat is not None and not 0 <= seat < len(hands):
        raise ValueError(f"seat: this game has seats 0 to {len(hands) - 1}, not {seat}")
    if seat != turn and wait in ("pair", "ask"):
        wait = "act"  # Which of the two it is would tell whether that hand holds a pair.
    return View(
        seat=seat,
        hands=tuple([hand if owner == seat or wait == "over" else None for owner, hand in enumerate(hands)]),
        hand_sizes=tuple([hand.bit_count() for hand in hands]),
        played=played,
        pile_size=pile.bit_count(),
        smashed=smashed,
        points=position.points,
        monsters=monsters,
        buildings=buildings,
        turn=turn,
        wait=wait,
        asked=asked,
        outcome=position.outcome,
    )

"""The steps, lost fish and marks to show for the latest events, on the squares where they now lie."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.ui.squares import SeaMark
from rules_engine import Event
from rules_engine.little_big_fish.events import Ate, Born, Hooked, Spun, Swam
from rules_engine.little_big_fish.squares import TILE_SQUARES, spun


@dataclass
class Trail:
    """The steps, losses and marks of a turn or two."""

    steps: list[tuple[int, int, int]] = field(default_factory=list)
    """Each step's origin, target and seat."""
    arrows: list[tuple[int, int, int]] = field(default_factory=list)
    """The `steps`, less any whose ends a whirlpool has separated: an arrow would show a step that nobody made."""
    lost: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By square, the seat and size of a fish that was eaten or hooked."""
    marks: dict[int, SeaMark] = field(default_factory=dict)

    def turn_tile(self, quadrant: int, quarters: int) -> None:
        """Move everything that is on a tile round with it."""

        def moved(square: int) -> int:
            return spun(square, quadrant, quarters)

        self.steps = [(moved(origin), moved(target), seat) for origin, target, seat in self.steps]
        tile = TILE_SQUARES[quadrant]
        whole = [(origin, target, seat) for origin, target, seat in self.arrows if (origin in tile) == (target in tile)]
        self.arrows = [(moved(origin), moved(target), seat) for origin, target, seat in whole]
        self.lost = {moved(square): fish for square, fish in self.lost.items()}
        self.marks |= dict.fromkeys(tile, "turned")


def trail_of(events: Iterable[Event]) -> Trail:
    trail = Trail()
    for event in events:
        match event:
            case Swam():
                trail.steps.append((event.origin, event.target, event.seat))
                trail.arrows.append(trail.steps[-1])
                trail.marks = _without_newborn(trail.marks, event.origin, event.target)
            case Ate():
                trail.lost[event.square] = (1 - event.seat, event.size)
            case Hooked():
                trail.lost[event.square] = (event.owner, event.size)
                trail.marks = _without_newborn(trail.marks, event.square)
            case Born():
                trail.marks[event.square] = "born"
            case Spun():
                trail.turn_tile(event.quadrant, event.quarters)
    return trail


def _without_newborn(marks: dict[int, SeaMark], *squares: int) -> dict[int, SeaMark]:
    return {square: mark for square, mark in marks.items() if mark != "born" or square not in squares}

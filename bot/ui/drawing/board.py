"""What the pictures of both games share: a grid of sprites with coordinates, and arrows between its squares."""

from collections.abc import Sequence
from math import dist

from bot.ui.drawing.canvas import Canvas, Point, shifted
from rules_engine import Event
from rules_engine.bits import contains

SCORES_HEIGHT = 60


def latest_events(turns: Sequence[Sequence[Event]], to_move: int | None) -> list[Event]:
    """Return the events of the last whole turn and of the one under way. `to_move` is None once the game is over."""
    played = [turn for turn in turns if turn]
    under_way = bool(played) and played[-1][0].seat == to_move
    shown = played[-2:] if under_way else played[-1:]
    return [event for turn in shown for event in turn]


class Board:
    """A board's place on a canvas. `rows` holds the engine's numbers for its squares, top row first."""

    def __init__(self, canvas: Canvas, rows: Sequence[Sequence[int]], corner: Point, cell: int) -> None:
        self.canvas = canvas
        self.cell = cell
        self._rows = rows
        self._centres = {
            square: (corner[0] + (x + 0.5) * cell, corner[1] + (y + 0.5) * cell)
            for y, row in enumerate(rows)
            for x, square in enumerate(row)
        }

    def at(self, square: int, right: float = 0, down: float = 0) -> Point:
        """Return the middle of a square, or a point that is some fraction of a square from it."""
        x, y = self._centres[square]
        return x + right * self.cell, y + down * self.cell

    def draw(self, grid: Sequence[Sequence[str]], margin: int) -> None:
        """Draw a grid from `sprites`, with its coordinates in a `margin` to the left and below."""
        *lines, letters = grid
        to_margin = 0.5 + margin / 2 / self.cell
        label_size = round(margin * 1.3)
        for row, (digit, *names) in zip(self._rows, lines, strict=True):
            self.canvas.sprite(digit, self.at(row[0], right=-to_margin), label_size)
            for square, name in zip(row, names, strict=True):
                self.canvas.sprite(name, self.at(square), self.cell)
        for square, letter in zip(self._rows[-1], letters[1:], strict=True):
            self.canvas.sprite(letter, self.at(square, down=to_margin), label_size)

    def route(self, origin: int, target: int, passable: int) -> list[int]:
        """Return a shortest way between two squares over the bit set `passable`, or [] if there is none."""
        routes = [[origin]]
        reached = {origin}
        for route in routes:
            if route[-1] == target:
                return route
            for square in sorted(self._centres.keys() - reached):
                is_next = dist(self.at(square), self.at(route[-1])) == self.cell
                if is_next and (square == target or contains(passable, square)):
                    reached.add(square)
                    routes.append([*route, square])
        return []

    def arrows(self, moves: Sequence[tuple[list[int], str]], occupied: int) -> None:
        """Draw an arrow along each route, in its colour, clear of the pieces on the bit set `occupied`."""
        drawn = [(route, colour) for route, colour in moves if len(route) > 1]
        ends = {(route[0], route[-1]) for route, _ in drawn}
        for route, colour in drawn:
            origin, *between, target = route
            tail = self._towards(origin, route[1], 0.28 if contains(occupied, origin) else 0)
            tip = self._towards(target, route[-2], 0.3 if contains(occupied, target) else 0.12)
            aside = 0.2 if (target, origin) in ends else 0  # An arrow and its return each keep to one side.
            points = shifted([tail, *map(self.at, between), tip], aside * self.cell)
            self.canvas.arrow(points, 0.13 * self.cell, colour)

    def _towards(self, square: int, neighbour: int, fraction: float) -> Point:
        (x, y), (to_x, to_y) = self.at(square), self.at(neighbour)
        return x + fraction * (to_x - x), y + fraction * (to_y - y)

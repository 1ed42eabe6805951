"""Go Monster! as a picture: the city, and under it the viewer's hand."""

from collections.abc import Sequence

from PIL import Image

from bot.ui import sprites
from bot.ui.drawing.board import SCORES_HEIGHT, Board, latest_events
from bot.ui.drawing.canvas import INK, PANEL, WHITE, Canvas, Point
from bot.ui.screen import in_rows
from bot.ui.sprites import variants
from bot.ui.squares import CityMark, CitySquare
from rules_engine import Event
from rules_engine.bits import contains, mask_of, members
from rules_engine.go_monster import View
from rules_engine.go_monster.cards import FOOTPRINTS, VALUES, suit_of, value_of
from rules_engine.go_monster.city import CITY, ROWS
from rules_engine.go_monster.events import Paired, Smashed

_CELL = 88
_MARGIN = 48
_PADDING = 20
_BOARD_SIZE = len(ROWS) * _CELL
_WIDTH = _MARGIN + _BOARD_SIZE + _PADDING

_FRAME_SIZE = 480
_FRAME_CELL = 49
_FRAME_MARGIN = 30

_CARD_WIDTH = 108
_CARD_HEIGHT = 184
_CARD_GAP = 10
_CARDS_IN_A_ROW = 7

_SUIT_COLOURS = ("#8be878", "#f0b070", "#ff9cc8", "#7fd4ff")
_PAPER = "#fffaf0"


def picture(view: View, turns: Sequence[Sequence[Event]], values: Sequence[str] = VALUES) -> bytes:
    """Draw the city and the viewer's cards as a PNG. `values` is what the cards print, from the ace to the king."""
    if len(values) != len(VALUES):
        raise ValueError(f"values: give one for each of the {len(VALUES)} card values, not {len(values)}")
    rows = in_rows(members(view.hand), _CARDS_IN_A_ROW)
    hand_top = _PADDING + _BOARD_SIZE + _MARGIN + _CARD_GAP
    canvas = Canvas(_WIDTH, hand_top + len(rows) * (_CARD_HEIGHT + 2 * _CARD_GAP))
    _draw_city(Board(canvas, ROWS, (_MARGIN, _PADDING), _CELL), _MARGIN, view, turns)
    for row_number, row in enumerate(rows):
        y = hand_top + _CARD_HEIGHT / 2 + row_number * (_CARD_HEIGHT + 2 * _CARD_GAP)
        for place, card in enumerate(row):
            x = _WIDTH / 2 + (place - (len(row) - 1) / 2) * (_CARD_WIDTH + _CARD_GAP)
            _draw_card(canvas, card, values[value_of(card)], (x, y))
    return canvas.png()


def frame(view: View, turns: Sequence[Sequence[Event]], is_last: bool = False) -> Image.Image:
    """Draw one frame of a shared game: the city, and each seat's points. In the last, cards in hand count too."""
    canvas = Canvas(_FRAME_SIZE, _FRAME_SIZE + SCORES_HEIGHT)
    scores = view.scores if is_last else view.points
    for seat, score in enumerate(scores):
        x = _FRAME_SIZE * (seat + 0.5) / len(scores)
        y = _FRAME_SIZE + SCORES_HEIGHT / 2 - 4
        canvas.box((x, y), 112, SCORES_HEIGHT - 8, 12, PANEL)
        canvas.box((x - 32, y), 36, 36, 18, WHITE)
        canvas.text(str(seat + 1), (x - 32, y), 28, INK)
        canvas.text(str(score), (x + 20, y), 34)
    corner = (_FRAME_MARGIN, _FRAME_SIZE - _FRAME_MARGIN - len(ROWS) * _FRAME_CELL)
    _draw_city(Board(canvas, ROWS, corner, _FRAME_CELL), _FRAME_MARGIN, view, turns)
    return canvas.image


def _draw_city(board: Board, margin: int, view: View, turns: Sequence[Sequence[Event]]) -> None:
    events = latest_events(turns, None if view.outcome else view.turn)
    moves = [event for event in events if isinstance(event, Paired)]
    moved = {suit_of(move.card) for move in moves}
    origins = {move.origin for move in moves}
    smashed = {event.square for event in events if isinstance(event, Smashed)}
    monsters = {square: suit for suit, square in enumerate(view.monsters)}

    def shown(square: int) -> CitySquare:
        monster = monsters.get(square)
        if square in smashed and monster is None:
            return CitySquare(building=True, mark="stop")  # The monster has gone on, so the building is seen to fall.
        mark: CityMark = ""
        if monster in moved:
            mark = "smashed" if square in smashed else "last"
        elif monster is None and square in origins:
            mark = "last"
        return CitySquare(contains(view.buildings, square), monster, mark)

    board.draw(sprites.city_grid([[shown(square) for square in row] for row in ROWS]), margin)
    board.arrows(_routes(board, view, events), mask_of(view.monsters))


def _routes(board: Board, view: View, events: Sequence[Event]) -> list[tuple[list[int], str]]:
    """Return each monster's route and colour. It goes round the buildings and monsters that were there at the time."""
    obstacles = view.buildings | mask_of(view.monsters)
    fallen = 0
    routes = []
    for event in reversed(events):
        if isinstance(event, Smashed):
            fallen |= 1 << event.square
        elif isinstance(event, Paired):
            obstacles = obstacles & ~(1 << event.stop) | 1 << event.origin
            route = board.route(event.origin, event.stop, CITY & ~obstacles & ~fallen)
            routes.append((route, _SUIT_COLOURS[suit_of(event.card)]))
    return routes[::-1]


def _draw_card(canvas: Canvas, card: int, value: str, centre: Point) -> None:
    x, y = centre
    suit = suit_of(card)
    canvas.box(centre, _CARD_WIDTH, _CARD_HEIGHT, 14, _SUIT_COLOURS[suit])
    canvas.box(centre, _CARD_WIDTH - 10, _CARD_HEIGHT - 10, 10, _PAPER)
    canvas.text(value, (x, y - 58), 56, INK)
    canvas.sprite(variants.monster_icon(suit), (x, y + 8), 76)
    footprints = FOOTPRINTS[card]
    for place in range(footprints):
        canvas.sprite("footprint", (x + 31 * (place - (footprints - 1) / 2), y + 66), 38)

"""Little Big Fish as a picture: the sea between each side's reserve and catch, and under them the bag."""

from collections.abc import Sequence

from PIL import Image

from bot.ui import sprites
from bot.ui.drawing.board import SCORES_HEIGHT, Board, latest_events
from bot.ui.drawing.canvas import BACKGROUND, GREY, PANEL, WHITE, Canvas, Point
from bot.ui.lbf.trail import Trail, trail_of
from bot.ui.sprites import variants
from bot.ui.squares import SeaSquare
from rules_engine import Event
from rules_engine.bits import contains, members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.danger import exposed_to_luck, reach
from rules_engine.little_big_fish.moves import TOKENS
from rules_engine.little_big_fish.position import CATCH_TO_WIN, MEDIUM, SIZES
from rules_engine.little_big_fish.sea import PLANKTON
from rules_engine.little_big_fish.squares import ROWS, SIDE

_CELL = 128
_MARGIN = 52
_LEFT = 60
_RIGHT = _LEFT + SIDE * _CELL
_WIDTH = _RIGHT + 24
_STRIP_HEIGHT = 84
_GAP = 14

_FRAME_SIZE = 480
_FRAME_CELL = 72
_FRAME_MARGIN = 36

_ARROW_COLOURS = ("#ffc46b", "#ffc2e4")
_RED = "#ff3b47"


def picture(state: State, turns: Sequence[Sequence[Event]], seat: int | None = None) -> bytes:
    """Draw the position as a PNG, with the squares that the enemy of `seat` can reach. By default it is the mover."""
    if seat not in (None, 0, 1):
        raise ValueError(f"seat: Little Big Fish has seats 0 and 1, not {seat}")
    seat = state.turn if seat is None else seat
    board_top = _STRIP_HEIGHT + 2 * _GAP
    orange_middle = board_top + SIDE * _CELL + _MARGIN + _STRIP_HEIGHT // 2
    foot_middle = orange_middle + _STRIP_HEIGHT + _GAP // 2
    canvas = Canvas(_WIDTH, foot_middle + _STRIP_HEIGHT // 2 + _GAP // 2)
    board = Board(canvas, ROWS, (_LEFT, board_top), _CELL)
    trail = _trail(state, turns)
    enemy_reach = {} if state.wait == "start" else reach(state, 1 - seat)

    board.draw(_grid(state, trail), _MARGIN)
    _draw_reach(board, state, seat, enemy_reach)
    _draw_trail(board, state, trail)
    _draw_side(canvas, state, 1, _GAP + _STRIP_HEIGHT // 2)
    _draw_side(canvas, state, 0, orange_middle)
    _draw_bag(canvas, state.bag, foot_middle)
    if enemy_reach:
        _draw_fangs_legend(canvas, 1 - seat, foot_middle)
    return canvas.png()


def frame(state: State, turns: Sequence[Sequence[Event]], is_last: bool = False) -> Image.Image:
    """Draw one frame of a shared game: the sea with its arrows, and under it each side's catch."""
    canvas = Canvas(_FRAME_SIZE, _FRAME_SIZE + SCORES_HEIGHT)
    for seat, x in enumerate((_FRAME_SIZE * 0.3, _FRAME_SIZE * 0.75)):
        y = _FRAME_SIZE + SCORES_HEIGHT / 2 - 4
        canvas.box((x, y), 180, SCORES_HEIGHT - 8, 12, PANEL)
        canvas.sprite(variants.fish_icon(seat, MEDIUM), (x - 48, y), 48)
        canvas.text(f"{len(state.eaten[seat])}/{CATCH_TO_WIN}", (x + 30, y), 36)
    board = Board(canvas, ROWS, (_FRAME_MARGIN, _FRAME_SIZE - _FRAME_MARGIN - SIDE * _FRAME_CELL), _FRAME_CELL)
    trail = _trail(state, turns)
    board.draw(_grid(state, trail), _FRAME_MARGIN)
    _draw_trail(board, state, trail)
    return canvas.image


def _trail(state: State, turns: Sequence[Sequence[Event]]) -> Trail:
    return trail_of(latest_events(turns, None if state.outcome else state.turn))


def _grid(state: State, trail: Trail) -> list[list[str]]:
    terrain = state.sea.terrain
    return sprites.sea_grid(
        [[SeaSquare(terrain[each], state.fish(each), trail.marks.get(each, "")) for each in row] for row in ROWS]
    )


def _draw_trail(board: Board, state: State, trail: Trail) -> None:
    """Draw the steps as arrows, and each lost fish small and struck out in a corner of its square."""
    canvas = board.canvas
    wrecks = state.sea.wrecks
    routes = [(board.route(origin, target, wrecks), _ARROW_COLOURS[seat]) for origin, target, seat in trail.arrows]
    board.arrows(routes, state.orange | state.pink)
    disc = round(0.42 * board.cell)
    for square, fish in trail.lost.items():
        x, y = board.at(square, right=-0.29, down=-0.24)
        canvas.box((x, y), disc, disc, disc // 2, _RED)
        canvas.box((x, y), disc - disc // 6, disc - disc // 6, disc // 2, WHITE)
        canvas.sprite(variants.fish_icon(*fish), (x, y), round(0.8 * disc))
        far = 0.32 * disc
        thick = 0.06 * disc
        stroke = [(x - far, y + far - thick), (x + far - thick, y - far), (x + far, y - far + thick)]
        canvas.polygon([*stroke, (x - far + thick, y + far)], _RED, 0)


def _draw_reach(board: Board, state: State, seat: int, enemy_reach: dict[int, int]) -> None:
    """Draw fangs wherever the enemy can get to but is not already, and a warning on each fish that it could take."""
    under_head = -0.3 if seat else 0.3  # The badge of the terrain is under the tail.
    for square, size in enemy_reach.items():
        if not contains(state.school(1 - seat), square):
            _draw_fangs(board.canvas, board.at(square, down=-0.47), size + 1)
        if contains(state.school(seat), square):
            _draw_warning_sign(board.canvas, board.at(square, right=under_head, down=0.32))
    for square in members(exposed_to_luck(state, seat)):
        _draw_die(board.canvas, board.at(square, right=under_head, down=0.3))


def _draw_fangs(canvas: Canvas, top_middle: Point, count: int) -> None:
    width = 22
    top = top_middle[1] + 2
    for index in range(count):
        left = top_middle[0] + (index - count / 2) * width
        canvas.polygon([(left, top), (left + width, top), (left + width / 2, top + 24)], WHITE, 3)
    canvas.box((top_middle[0], top), count * width + 14, 9, 4, _RED)


def _draw_warning_sign(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.polygon([(x, y - 25), (x + 24, y + 18), (x - 24, y + 18)], "#ffd42e", 3)
    canvas.box((x, y - 3), 6, 18, 3, BACKGROUND)
    canvas.box((x, y + 12), 6, 6, 3, BACKGROUND)


def _draw_die(canvas: Canvas, centre: Point) -> None:
    """Draw the sign for a fish that could be taken only through a surprise."""
    x, y = centre
    canvas.box(centre, 46, 46, 10, BACKGROUND)
    canvas.box(centre, 40, 40, 8, WHITE)
    for offset in (-10, 0, 10):
        canvas.box((x + offset, y + offset), 8, 8, 4, _RED)


def _draw_side(canvas: Canvas, state: State, seat: int, y: int) -> None:
    """Draw one side's reserve, then its catch, then its unspent plankton."""
    canvas.box((162, y), 296, _STRIP_HEIGHT, 16, PANEL)
    for size in range(len(SIZES)):
        x = 42 + 96 * size
        count = state.reserve(seat, size)
        canvas.sprite(variants.fish_icon(seat, size), (x, y), 58)
        canvas.text(str(count), (x + 36 + 5 * size, y), 42, WHITE if count else GREY)

    canvas.box((474, y), 308, _STRIP_HEIGHT, 16, PANEL)
    catch = state.eaten[seat]
    for place in range(CATCH_TO_WIN):
        centre = (358 + 58 * place, y)
        canvas.box(centre, 54, 54, 27, WHITE if place < len(catch) else BACKGROUND)
        if place < len(catch):
            canvas.sprite(variants.fish_icon(1 - seat, SIZES.index(catch[place])), centre, 48)

    canvas.box((738, y), 200, _STRIP_HEIGHT, 16, PANEL)
    for place, colour in enumerate(PLANKTON):
        centre = (669 + 46 * place, y)
        if colour in state.plankton[seat]:
            canvas.sprite(variants.plankton_icon(colour), centre, 52)
        else:
            canvas.box(centre, 14, 14, 7, BACKGROUND)


def _draw_bag(canvas: Canvas, bag: str, y: int) -> None:
    canvas.sprite("bag", (50, y), 68)
    for place, letter in enumerate(bag):
        canvas.sprite(f"token-{TOKENS[letter]}", (116 + 56 * place, y), 52)


def _draw_fangs_legend(canvas: Canvas, enemy: int, y: int) -> None:
    for size in range(len(SIZES)):
        x = 636 + 76 * size
        _draw_fangs(canvas, (x, y - 37), size + 1)
        canvas.sprite(variants.fish_icon(enemy, size), (x, y + 18), 52)

"""The `GameUI` of Go Monster!"""

from bot.ui.game_ui import DrawFunction, GameUI
from bot.ui.monster import board, controls, news, pictures, telling

GAME_UI = GameUI(
    board=controls.marked_board,
    controls=controls.controls,
    clause=telling.describe_event,
    openers=("given", "missed", "paired", "empty_hand"),
    explain=telling.explain_illegal_move,
    hint=telling.hint,
    pictures=pictures.PICTURES,
    sample=board.sample,
    bare_board=lambda view, options: board.draw_city(view, {}, options),
    sides=news.sides,
    score=news.score,
    tips=telling.tips,
    zoom=pictures.zoomed,
    hand=board.own_hand,
    frame=DrawFunction("bot.ui.drawing.city:frame"),
    standing=news.final_score_line,
    key=controls.marks_legend,
    pieces=board.newcomer_legend,
    mover=telling.describe_mover,
    describe=telling.describe,
    in_words=board.in_words,
)

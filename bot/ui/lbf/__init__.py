"""The `GameUI` of Little Big Fish."""

from bot.ui.game_ui import DrawFunction, GameUI
from bot.ui.lbf import board, controls, news, pictures, telling

GAME_UI = GameUI(
    board=controls.marked_board,
    controls=controls.controls,
    clause=telling.describe_event,
    openers=("swam", "wreck", "passed"),
    explain=telling.explain_illegal_move,
    hint=telling.hint,
    pictures=pictures.PICTURES,
    sample=board.sample,
    bare_board=lambda view, options: board.draw_sea(view, {}, options),
    sides=news.sides,
    tips=telling.tips,
    zoom=pictures.zoomed,
    previewed=controls.previewed,
    frame=DrawFunction("bot.ui.drawing.sea:frame"),
    standing=board.final_score_line,
    key=controls.marks_legend,
    pieces=board.newcomer_legend,
    mover=telling.mover,
    describe=telling.describe,
    in_words=board.position_in_words,
)

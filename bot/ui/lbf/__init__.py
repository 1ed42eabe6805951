"""Little Big Fish at the table."""

from bot.ui.game_ui import Drawer, GameUI
from bot.ui.lbf import board, controls, news, pictures, telling

GAME_UI = GameUI(
    board=controls.marked_board,
    controls=controls.controls,
    clause=telling.clause,
    openers=("swam", "wreck", "passed"),
    explain=telling.explain,
    hint=telling.hint,
    pictures=pictures.PICTURES,
    sides=news.sides,
    tips=telling.tips,
    zoom=pictures.zoomed,
    previewed=controls.previewed,
    frame=Drawer("bot.ui.drawing.sea:frame"),
    standing=board.standing,
    key=controls.key,
    pieces=board.pieces,
    mover=telling.mover,
    describe=telling.describe,
    in_words=board.position_in_words,
)

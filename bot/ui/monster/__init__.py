"""Go Monster! at the table."""

from bot.ui.game_ui import Drawer, GameUI
from bot.ui.monster import board, controls, news, pictures, telling

GAME_UI = GameUI(
    board=controls.marked_board,
    controls=controls.controls,
    clause=telling.clause,
    openers=("given", "missed", "paired", "empty_hand"),
    explain=telling.explain,
    hint=telling.hint,
    pictures=pictures.PICTURES,
    sides=news.sides,
    score=news.score,
    tips=telling.tips,
    zoom=pictures.zoomed,
    hand=board.own_hand,
    frame=Drawer("bot.ui.drawing.city:frame"),
    standing=news.standing,
    key=controls.key,
    pieces=board.pieces,
    mover=telling.mover,
    describe=telling.describe,
    in_words=board.in_words,
)

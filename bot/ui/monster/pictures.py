"""The pictures on the rule pages, which are real positions drawn as the table draws them, and the Zoom picture."""

from bot.matches.model.scene import Scene
from bot.ui import grid
from bot.ui.game_ui import Drawer, Picture
from bot.ui.monster import board
from bot.ui.monster.controls import reach
from bot.ui.options import Look
from bot.ui.screen import lines
from rules_engine.bits import members
from rules_engine.go_monster import parse
from rules_engine.go_monster.cards import CARDS, VALUES

_ZOOM = Drawer("bot.ui.drawing.city:picture")
_START = parse(
    "monster hands=2r,5o,8g,Jm,Kr/3o,8r played=-/- smashed=0/0 monsters=a9,i9,i1,a1"
    " buildings=a5,b3,b7,c2,c8,d5,e1,e4,e6,e9,f5,g2,g8,h3,h7,i5 turn=0 wait=ask"
)
_PAIR = _START.play("ask:8:1").view(0)
_LATE = parse("monster hands=4g/9o played=-/- smashed=6/7 monsters=c8,f5,h3,c2 buildings=a5,e1,e9 turn=0 wait=ask")


def _where_the_gorilla_can_go(look: Look) -> str:
    marks = reach(_PAIR, CARDS["8g"])
    return lines(board.city(_PAIR, marks, look), grid.key_line(board.key(_PAIR, marks, look)))


PICTURES = (
    lambda look: lines(board.city(_START.view(None), {}, look), board.legend(look)),
    lambda look: board.hand(_START.hands[0], look),
    _where_the_gorilla_can_go,
    lambda look: board.city(_LATE.view(None), {}, look),
)


def zoomed(scene: Scene, look: Look) -> Picture:
    view = board.view_of(scene)
    values = [board.value_name(value, look) for value in range(len(VALUES))]
    alt_text = board.in_words(view, look)
    if view.hand:
        cards = ", ".join(board.card_in_words(card, look) for card in members(view.hand))
        alt_text += " " + look.words("monster.hand_in_words", cards=cards)
    return Picture(_ZOOM, (view, scene.turns, values), look.words("monster.zoom_caption"), alt_text)

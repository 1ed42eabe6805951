"""The pictures on the rule pages, which are real positions drawn as the table draws them, and the Zoom picture."""

from bot.matches.model.scene import Scene
from bot.ui import grid
from bot.ui.game_ui import DrawFunction, Picture
from bot.ui.monster import board
from bot.ui.monster.controls import reach
from bot.ui.options import RenderOptions
from bot.ui.screen import lines
from rules_engine.bits import members
from rules_engine.go_monster import parse
from rules_engine.go_monster.cards import CARDS, VALUES

_ZOOM = DrawFunction("bot.ui.drawing.city:picture")
_START = parse(
    "monster hands=2r,5o,8g,Jm,Kr/3o,8r played=-/- smashed=0/0 monsters=a9,i9,i1,a1"
    " buildings=a5,b3,b7,c2,c8,d5,e1,e4,e6,e9,f5,g2,g8,h3,h7,i5 turn=0 wait=ask"
)
_PAIR = _START.play("ask:8:1").view(0)
_LATE = parse("monster hands=4g/9o played=-/- smashed=6/7 monsters=c8,f5,h3,c2 buildings=a5,e1,e9 turn=0 wait=ask")


def _where_the_gorilla_can_go(options: RenderOptions) -> str:
    marks = reach(_PAIR, CARDS["8g"])
    return lines(board.draw_city(_PAIR, marks, options), grid.legend_line(board.mark_meanings(_PAIR, marks, options)))


PICTURES = (
    lambda options: lines(board.draw_city(_START.view(None), {}, options), board.rules_legend(options)),
    lambda options: board.hand(_START.hands[0], options),
    _where_the_gorilla_can_go,
    lambda options: board.draw_city(_LATE.view(None), {}, options),
)


def zoomed(scene: Scene, options: RenderOptions) -> Picture:
    view = board.view_of(scene)
    values = [board.value_name(value, options) for value in range(len(VALUES))]
    alt_text = board.in_words(view, options)
    if view.hand:
        cards = ", ".join(board.card_in_words(card, options) for card in members(view.hand))
        alt_text += " " + options.words("monster.hand_in_words", cards=cards)
    return Picture(_ZOOM, (view, scene.turns, values), options.words("monster.zoom_caption"), alt_text)

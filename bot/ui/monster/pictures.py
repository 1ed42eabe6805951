"""The pictures on the rule pages: real positions, drawn as the table draws them."""

from bot.ui.monster.board import city, hand, legend
from bot.ui.monster.controls import reach
from bot.ui.screen import lines
from rules_engine.go_monster import parse
from rules_engine.go_monster.cards import CARDS

_START = parse(
    "monster hands=2r,5o,8g,Jm,Kr/3o,8r played=-/- smashed=0/0 monsters=a9,i9,i1,a1"
    " buildings=a5,b3,b7,c2,c8,d5,e1,e4,e6,e9,f5,g2,g8,h3,h7,i5 turn=0 wait=ask"
)
_PAIR = _START.play("ask:8:1").view(0)
_LATE = parse("monster hands=4g/9o played=-/- smashed=6/7 monsters=c8,f5,h3,c2 buildings=a5,e1,e9 turn=0 wait=ask")

PICTURES = (
    lambda look: city(_START.view(None), {}, look),
    lambda look: hand(_START.hands[0], look),
    lambda look: lines(city(_PAIR, reach(_PAIR, CARDS["8g"]), look), legend(look)),
    lambda look: city(_LATE.view(None), {}, look),
)

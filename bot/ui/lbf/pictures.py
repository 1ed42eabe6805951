"""The pictures on the rule pages: real positions, drawn as the table draws them."""

from bot.ui.lbf.board import Marks, sea, whole_legend
from bot.ui.look import Look
from bot.ui.screen import lines
from rules_engine.little_big_fish import parse
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.squares import SQUARES

_REST = "turn=orange steps=2 wait=step eaten=-,- plankton=BGRY,BGRY bag=BBFFGGWW quiet=0 floor=0"


def _picture(orange: str, pink: str, look: Look, selected: str | None = None) -> str:
    state = parse(f"lbf tiles=B0,G0,R0,Y0 orange={orange} pink={pink} {_REST}")
    steps = [MOVES[move] for move in state.moves() if selected and move.startswith(selected)]
    marks: Marks = {step.second: "target" for step in steps}
    return sea(state, {**marks, SQUARES[selected]: "selected"} if selected else marks, look)


PICTURES = (
    lambda look: lines(_picture("Sa1,Mc3,Ld1", "Sa6,Md4,Lf6", look), whole_legend(look)),
    lambda look: _picture("Sa1,Md4,Sf1", "Sc4,Ld5,Sf6", look, "d4"),
    lambda look: _picture("Sa4,Md1,Sf1", "Sd6,Mf4,Sf6", look, "a4"),
    lambda look: lines(_picture("Mc3,Sd1,Sf1", "Sa6,Sd6,Sf6", look), whole_legend(look)),
    lambda look: _picture("Sa1,Lc3,Md2,Lf3", "Se4", look),
)

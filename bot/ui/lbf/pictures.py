"""The pictures on the rule pages, which are real positions drawn as the table draws them, and the Zoom picture."""

from bot.matches.model.scene import Scene
from bot.ui import grid
from bot.ui.game_ui import DrawFunction, Picture
from bot.ui.lbf import board, news
from bot.ui.options import RenderOptions
from bot.ui.screen import lines
from bot.ui.squares import SeaMark
from rules_engine.bits import members
from rules_engine.little_big_fish import danger, parse
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.squares import NAMES, SQUARES

_ZOOM = DrawFunction("bot.ui.drawing.sea:picture")
_OTHER_FIELDS = "turn=orange steps=2 wait=step eaten=-,- plankton=BGRY,BGRY bag=BBFFGGWW quiet=0 floor=0"


def _picture(orange: str, pink: str, options: RenderOptions, selected: str | None = None) -> str:
    state = parse(f"lbf tiles=B0,G0,R0,Y0 orange={orange} pink={pink} {_OTHER_FIELDS}")
    marks: dict[int, SeaMark] = {}
    if selected:
        marks = {MOVES[move].target: "target" for move in state.moves() if move.startswith(selected)}
        marks[SQUARES[selected]] = "selected"
    return lines(board.draw_sea(state, marks, options), grid.legend_line(board.mark_meanings(state, marks, options)))


PICTURES = (
    lambda options: lines(_picture("Sa1,Mc3,Ld1", "Sa6,Md4,Lf6", options), board.rules_legend(options)),
    lambda options: _picture("Sa1,Md4,Sf1", "Sc4,Ld5,Sf6", options, "d4"),
    lambda options: _picture("Sa4,Md1,Sf1", "Sd6,Mf4,Sf6", options, "a4"),
    lambda options: lines(_picture("Mc3,Sd1,Sf1", "Sa6,Sd6,Sf6", options), board.rules_legend(options)),
    lambda options: _picture("Sa1,Lc3,Md2,Lf3", "Se4", options),
)


def _square_names(squares: int) -> list[str]:
    return [NAMES[square] for square in members(squares)]


def zoomed(scene: Scene, options: RenderOptions) -> Picture:
    state = board.state_of(scene)
    seat = state.turn if scene.seat is None else scene.seat
    sentences = [board.position_in_words(state, options)]
    sentences.append(options.labelled_list("lbf.zoom.exposed", _square_names(danger.exposed(state, seat))))
    if unlucky := _square_names(danger.exposed_to_luck(state, seat)):
        sentences.append(options.labelled_list("lbf.zoom.exposed_to_luck", unlucky))
    if scene.turns:
        last_turn = news.summarise_turn(scene.turns[-1], options, later=(), bag=state.bag).replace("*", "")
        sentences.append(options.words("board.list", what=options.words("lbf.zoom.last_turn"), where=last_turn))
    return Picture(_ZOOM, (state, scene.turns, seat), options.words("lbf.zoom.caption"), " ".join(sentences))

"""Stones at the table, with only what a Face must have."""

from bot.ui.face import Controls, Face
from bot.ui.routes import Action
from bot.ui.screen import button
from tests.third_game.engine import Took

STONE = "🪨"


def header(scene, look):
    return " · ".join(look.heading(scene.match, seat) for seat in range(len(scene.match.seats)))


def controls(scene, look, focus):
    match = scene.match
    prompt = look.words("stones.prompt", name=look.name(match, scene.view.turn))
    moves = scene.view.moves() if scene.is_choosing else []
    return Controls(prompt, [[button(match, move, Action.PLAY, move) for move in moves]])


def clause(event, scene, look):
    return look.words("stones.took", count=event.count) if isinstance(event, Took) else ""


FACE = Face(
    header=header,
    board=lambda scene, look, focus: STONE * scene.view.stones,
    legend=lambda look: look.words("stones.legend"),
    controls=controls,
    clause=clause,
    openers=("took",),
    explain=lambda reason, look: look.words(f"stones.illegal.{reason.code}", **reason.facts),
    hint=lambda scene, look, move: look.words("stones.hint", move=move),
    pictures=[lambda look: STONE * 3],
)

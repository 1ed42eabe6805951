"""Stones at the table, with only what a Face must have."""

from bot.ui.game_ui import Controls, Face, Sides
from bot.ui.routes import Action
from bot.ui.screen import button, lines
from bot.ui.table import story
from tests.third_game.engine import Took

STONE = "🪨"


def sides(scene, look):
    players = " · ".join(look.heading(scene.match, seat) for seat in range(len(scene.match.seats)))
    return Sides(players, lines(*story.narrate(scene.passages[-1:], scene, look)))


def controls(scene, look, focus):
    match = scene.match
    prompt = look.words("stones.prompt", name=look.name(match, scene.view.turn))
    moves = scene.view.moves() if scene.is_choosing else []
    return Controls(prompt, [[button(match, move, Action.PLAY, move) for move in moves]])


def clause(event, scene, look):
    return look.words("stones.took", count=event.count) if isinstance(event, Took) else ""


FACE = Face(
    sides=sides,
    board=lambda scene, look, focus: STONE * scene.view.stones,
    controls=controls,
    clause=clause,
    openers=("took",),
    explain=lambda reason, look: look.words(f"stones.illegal.{reason.code}", **reason.facts),
    hint=lambda scene, look, move: look.words("stones.hint", move=move),
    pictures=[lambda look: STONE * 3],
)

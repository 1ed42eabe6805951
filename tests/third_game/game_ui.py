"""Stones at the table, with only what a GameUI must have."""

from bot.ui.game_ui import Controls, GameUI, Sides
from bot.ui.routes import Action
from bot.ui.screen import button, lines
from bot.ui.table import story
from tests.third_game.engine import Took

STONE = "🪨"


def sides(scene, options):
    players = " · ".join(options.heading(scene.match, seat) for seat in range(len(scene.match.seats)))
    return Sides(players, lines(*story.narrate(scene.passages[-1:], scene, options)))


def controls(scene, options, selection):
    match = scene.match
    prompt = options.words("stones.prompt", name=options.name(match, scene.view.turn))
    moves = scene.view.moves() if scene.is_choosing else []
    return Controls(prompt, [[button(match, move, Action.PLAY, move) for move in moves]])


def clause(event, scene, options):
    return options.words("stones.took", count=event.count) if isinstance(event, Took) else ""


GAME_UI = GameUI(
    sides=sides,
    board=lambda scene, options, selection: STONE * scene.view.stones,
    controls=controls,
    clause=clause,
    openers=("took",),
    explain=lambda reason, options: options.words(f"stones.illegal.{reason.code}", **reason.facts),
    hint=lambda scene, options, move: options.words("stones.hint", move=move),
    pictures=[lambda options: STONE * 3],
)

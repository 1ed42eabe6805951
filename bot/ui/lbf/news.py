"""The lines on either side of the sea: the players, and the opponent's last turn in a few words."""

from collections.abc import Sequence

from bot.matches.scene import Scene
from bot.ui.face import Sides
from bot.ui.lbf.board import player_line
from bot.ui.look import Look
from bot.ui.screen import lines
from rules_engine import Event
from rules_engine.little_big_fish import events
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS

ORANGE = 0
PINK = 1


def sides(scene: Scene, look: Look) -> Sides:
    last_turn = in_short(opponents_last_turn(scene), look)
    return Sides(
        lines(player_line(scene, look, PINK), last_turn and f"-# {last_turn}"), player_line(scene, look, ORANGE)
    )


def opponents_last_turn(scene: Scene) -> Sequence[Event]:
    """The opponent is that of the viewer, or of the only person playing, or else of the player to move."""
    match = scene.match
    if not match.playing:
        return scene.turns[-1] if scene.turns else ()
    reader = scene.seat
    if reader is None:
        reader = match.people[0] if match.solo else scene.view.turn
    completed = scene.turns[:-1] if scene.mid_turn else scene.turns
    return next((turn for turn in reversed(completed) if turn[0].seat != reader), ())


def in_short(turn: Sequence[Event], look: Look) -> str:
    """As in "c6→c4, e4→e5 eats, grows"."""
    steps: list[list[str]] = []
    for event in turn:
        if isinstance(event, events.Swam):
            steps.append([f"{NAMES[event.origin]}→{NAMES[event.target]}"])
        elif happening := _happening(event, look):
            steps = steps or [[""]]
            steps[-1].append(happening)
    return ", ".join(f"{step} {', '.join(happenings)}".strip() for step, *happenings in steps)


def _happening(event: Event, look: Look) -> str:
    key = f"lbf.short.{event.kind}"
    match event:
        case events.Placed():
            return " ".join(NAMES[square] for square in event.squares)
        case events.Ate() | events.Grew() | events.Passed():
            return look.words(key)
        case events.Born():
            return look.words(key, square=NAMES[event.square])
        case events.Spun():
            tile = look.words(f"lbf.tile.{QUADRANTS[event.quadrant]}")
            return look.words(key, tile=tile, arrow="↻" if event.quarters == 1 else "↺")
        case events.Hooked() if event.owner == event.seat:
            return look.words("lbf.short.lost")
        case events.Hooked():
            return look.words(key, square=NAMES[event.square])
    return ""

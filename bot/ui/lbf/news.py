"""The lines on either side of the sea: the players, and the latest events in a few words."""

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
    """The last turn stands under the name of whoever played it."""
    turn = opponents_last_turn(scene)

    def side(seat: int) -> str:
        told = in_short(turn, look) if turn and turn[0].seat == seat else ""
        return lines(player_line(scene, look, seat), f"-# {told}" if told else None)

    return Sides(above=side(PINK), below=side(ORANGE))


def _reader(scene: Scene) -> int:
    """The seat that the table speaks to: the viewer's, or the only person's, or else that of the player to move."""
    if scene.seat is not None:
        return scene.seat
    return scene.match.people[0] if scene.match.solo else scene.view.turn


def opponents_last_turn(scene: Scene) -> Sequence[Event]:
    """Once the game is over, the last turn of either side."""
    if not scene.match.playing:
        return scene.turns[-1] if scene.turns else ()
    completed = scene.turns[:-1] if scene.mid_turn else scene.turns
    return next((turn for turn in reversed(completed) if turn[0].seat != _reader(scene)), ())


def own_surprise(scene: Scene, look: Look) -> str:
    """What came out of the bag at the reader's latest step. It is the one part of their turn that they did not choose.

    Between people, the table speaks to the next player once the turn has passed, and tells it with that turn.
    """
    own_turn = next((turn for turn in reversed(scene.turns) if turn[0].seat == _reader(scene)), [])
    if not (scene.mid_turn and own_turn is scene.turns[-1]) and not scene.match.solo:
        return ""
    key = ""
    square = 0
    for event in own_turn:
        if isinstance(event, events.Swam):
            key = ""
            square = event.target
        elif isinstance(event, events.Drew):
            key = f"lbf.surprise.{event.token}"
        elif isinstance(event, events.Fizzled) and key:
            key += "_failed"
    return look.words(key, square=NAMES[square]) if key else ""


def spin_arrow(quarters: int) -> str:
    return "↻" if quarters == 1 else "↺"


def spin_in_short(quadrant: int, quarters: int, look: Look) -> str:
    return look.words(
        "lbf.short.spun", arrow=spin_arrow(quarters), tile=look.words(f"lbf.corner.{QUADRANTS[quadrant]}")
    )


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
            return spin_in_short(event.quadrant, event.quarters, look)
        case events.Hooked() if event.owner == event.seat:
            return look.words("lbf.short.lost")
        case events.Hooked():
            return look.words(key, square=NAMES[event.square])
    return ""

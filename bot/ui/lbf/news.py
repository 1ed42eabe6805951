"""The lines on either side of the sea: the players, and the latest events in a few words."""

from collections.abc import Sequence
from itertools import chain

from bot.matches.model.scene import Scene
from bot.ui import clocks, grid
from bot.ui.game_ui import Sides
from bot.ui.lbf.board import player_line, state_of
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.screen import lines
from rules_engine import Event
from rules_engine.little_big_fish import events
from rules_engine.little_big_fish.position import FULL_BAG
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS

ORANGE = 0
PINK = 1
FAILURES = {
    "spent": "spent",
    "largest": "no_growth",
    "no_figure": "no_growth",
    "no_small": "no_birth",
    "no_room": "no_birth",
}
"""For each reason why a square did nothing, its key under `lbf.short`."""


def sides(scene: Scene, options: RenderOptions) -> Sides:
    """Write the players' lines, each with a summary of their turn under it.

    The lines above the board keep their height while pink plays, so pink's own turn goes below, with the name.
    """
    above = [player_line(scene, options, PINK) + clocks.seat_time(scene.match, PINK, options)]
    below = [player_line(scene, options, ORANGE) + clocks.seat_time(scene.match, ORANGE, options)]
    pinks_own = None
    for index, turn in enumerate(scene.turns):
        later = list(chain(*scene.turns[index + 1 :]))
        summary = summarise_turn(turn, options, later, state_of(scene).bag) if _is_worth_showing(scene, index) else ""
        if not summary:
            continue
        under_way = scene.mid_turn and turn is scene.turns[-1]
        if turn[0].seat == ORANGE:
            below.append(f"-# {summary}")
        elif scene.match.playing and (under_way or _reader_seat(scene) == PINK):
            pinks_own = options.words("story.so_far", name=options.name(scene.match, PINK, SHORT_NAME), told=summary)
        else:
            above.append(f"-# {summary}")
    return Sides(lines(*above), lines(*below, pinks_own))


def _reader_seat(scene: Scene) -> int:
    """Return the seat that the table addresses: the viewer's, the only person's, or else the mover's."""
    if scene.seat is not None:
        return scene.seat
    return scene.match.people[0] if scene.match.solo else scene.view.turn


def _is_worth_showing(scene: Scene, index: int) -> bool:
    """Return whether to summarise this turn: the latest, or the opponent's before it.

    A computer answers at once, so against one the reader's own turn also stays if it drew a surprise.
    """
    turn = scene.turns[index]
    turns_since = len(scene.turns) - 1 - index
    if turns_since != 1 or not scene.match.playing:
        return turns_since == 0
    if turn[0].seat != _reader_seat(scene):
        return True
    return scene.match.solo and any(isinstance(event, events.Drew) for event in turn)


def spin_arrow(quarters: int) -> str:
    return "↻" if quarters == 1 else "↺"


def spin_in_short(quadrant: int, quarters: int, options: RenderOptions) -> str:
    tile = options.words(f"lbf.corner.{QUADRANTS[quadrant]}")
    if options.style == BoardStyle.TEXT:
        return options.words("lbf.short.cw" if quarters == 1 else "lbf.short.ccw", tile=tile)
    return options.words("lbf.short.spun", arrow=spin_arrow(quarters), tile=tile)


def summarise_turn(turn: Sequence[Event], options: RenderOptions, later: Sequence[Event], bag: str) -> str:
    """Write a turn as in "c6→c4, e4→e5 eats, grows". `later` has happened since, and left this `bag`."""
    steps: list[list[str]] = []
    refilled = False
    for index, event in enumerate(turn):
        if isinstance(event, events.Swam):
            steps.append([grid.from_to(NAMES[event.origin], NAMES[event.target], options)])
            continue
        refilled |= isinstance(event, events.Drew) and _was_last_token([*turn[index + 1 :], *later], bag)
        in_vain = isinstance(event, events.Fizzled) and isinstance(turn[index - 1], events.Drew)
        if happening := options.words("lbf.short.in_vain") if in_vain else _event_in_short(event, options):
            steps = steps or [[""]]
            steps[-1].append(happening)
    if refilled:
        steps.append([options.words("lbf.short.refilled")])
    return ", ".join(f"{step} {', '.join(happenings)}".strip() for step, *happenings in steps)


def _was_last_token(since: Sequence[Event], bag: str) -> bool:
    return len(bag) + sum(isinstance(event, events.Drew) for event in since) == len(FULL_BAG)


def _event_in_short(event: Event, options: RenderOptions) -> str:
    key = f"lbf.short.{event.kind}"
    match event:
        case events.Placed():
            return " ".join(NAMES[square] for square in event.squares)
        case events.Ate() | events.Grew() | events.Passed() | events.Drew():
            return options.words(key)
        case events.Fizzled():
            return options.words(f"lbf.short.{FAILURES[event.reason]}")
        case events.Spun():
            return spin_in_short(event.quadrant, event.quarters, options)
        case events.Hooked() if event.owner == event.seat:
            return options.words("lbf.short.lost")
        case events.Born() | events.Hooked():
            return options.words(key, square=NAMES[event.square])
    return ""

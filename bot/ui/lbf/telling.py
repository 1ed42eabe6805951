"""Events, refusals and hints, in words."""

from typing import Any

from bot.matches.scene import Scene
from bot.ui.lbf.board import state_of
from bot.ui.lbf.controls import label
from bot.ui.look import Look
from rules_engine import Event, IllegalMove
from rules_engine.bits import members
from rules_engine.little_big_fish import State, events
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.squares import ADJACENT, NAMES, QUADRANTS


def clause(event: Event, scene: Scene, look: Look) -> str:
    words = look.words

    def told(key: str, **facts: Any) -> str:
        return words(f"lbf.event.{key}", **facts)

    match event:
        case events.Swam(origin=origin, target=target):
            return told(event.kind, origin=NAMES[origin], square=NAMES[target])
        case events.Ate(size=size):
            return told("ate", fish=words(f"lbf.fish.{size}"))
        case events.Grew(size=size, plankton=plankton):
            return told("fed" if plankton else "grew", size=words(f"lbf.size.{size}"))
        case events.Born(square=square):
            return told("born", square=NAMES[square])
        case events.Fizzled(reason=reason):
            return told(reason)
        case events.Spun(quadrant=quadrant, quarters=quarters):
            return told("cw" if quarters == 1 else "ccw", tile=words(f"lbf.tile.{QUADRANTS[quadrant]}"))
        case events.Hooked(square=square, owner=owner, size=size):
            return told(
                "lost" if owner == event.seat else "hooked", fish=words(f"lbf.fish.{size}"), square=NAMES[square]
            )
        case events.Placed(squares=squares):
            return told("placed", squares=look.listed([NAMES[square] for square in squares]))
        case events.Drew() | events.Skipped() | events.Passed():
            return told(event.kind)
    return ""


def explain(reason: IllegalMove, look: Look) -> str:
    facts = {
        name: look.words(f"lbf.size.{value}") if name in ("size", "other") else value
        for name, value in reason.facts.items()
    }
    return look.words(f"lbf.illegal.{reason.code}", **facts)


def hint(scene: Scene, look: Look, move: str) -> str:
    state = state_of(scene)
    wait, first, second = MOVES[move]
    shown = f"{NAMES[first]} → {NAMES[second]}" if wait == "step" else label(state, move, look)
    return look.words("hint", move=shown, reason=look.words(f"lbf.hint.{_reason(state, move)}"))


def _reason(state: State, move: str) -> str:
    after = state.play(move)
    if after.outcome and after.outcome.winners == (state.turn,):
        return "wins"
    kinds = {event.kind for event in state.events(move)}
    for kind in ("ate", "hooked", "grew", "plankton", "birth", "born", "skipped", "placed", "surprise"):
        if kind in kinds:
            return kind
    if after.turn == state.turn and any(e.kind == "ate" for step in after.moves() for e in after.events(step)):
        return "sets_up"
    wait, origin, target = MOVES[move]
    return "escapes" if wait == "step" and _hunted(state, origin) and not _hunted(after, target) else "position"


def _hunted(state: State, square: int) -> bool:
    """Whether an enemy that could eat the fish on `square` is next to it."""
    seat, size = state.fish(square) or (0, 0)
    return any(state.size(enemy) >= size for enemy in members(ADJACENT[square] & state.school(1 - seat)))

"""Events, refusals, hints and lines of moves, in words."""

from collections.abc import Sequence
from typing import Any

from bot.matches.model.scene import Scene
from bot.ui import grid
from bot.ui.lbf.board import state_of
from bot.ui.lbf.controls import label
from bot.ui.options import RenderOptions
from rules_engine import Event, IllegalMove
from rules_engine.bits import contains
from rules_engine.little_big_fish import State, danger, events
from rules_engine.little_big_fish.moves import MOVES, PASS, TOKENS
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS


def describe_event(event: Event, scene: Scene, options: RenderOptions) -> str:
    words = options.words

    def event_words(key: str, **facts: Any) -> str:
        return options.styled(f"lbf.event.{key}", **facts)

    match event:
        case events.Swam(origin=origin, target=target):
            return event_words(event.kind, origin=NAMES[origin], square=NAMES[target])
        case events.Ate(size=size):
            return event_words("ate", fish=words(f"lbf.fish.{size}"))
        case events.Grew(size=size, plankton=plankton):
            return event_words("fed" if plankton else "grew", size=words(f"lbf.size.{size}"))
        case events.Born(square=square):
            return event_words("born", square=NAMES[square])
        case events.Fizzled(reason=reason):
            return event_words(reason)
        case events.Spun(quadrant=quadrant, quarters=quarters):
            return event_words("cw" if quarters == 1 else "ccw", tile=words(f"lbf.tile.{QUADRANTS[quadrant]}"))
        case events.Hooked(square=square, owner=owner, size=size):
            outcome = "lost" if owner == event.seat else "hooked"
            return event_words(outcome, fish=words(f"lbf.fish.{size}"), square=NAMES[square])
        case events.Placed(squares=squares):
            return event_words("placed", squares=options.listed([NAMES[square] for square in squares]))
        case events.Drew() | events.Skipped() | events.Passed():
            return event_words(event.kind)
    return ""


def explain_illegal_move(reason: IllegalMove, options: RenderOptions) -> str:
    facts = {
        name: options.words(f"lbf.size.{value}") if name in ("size", "other") else value
        for name, value in reason.facts.items()
    }
    return options.words(f"lbf.illegal.{reason.code}", **facts)


def tips(scene: Scene) -> list[str]:
    state = state_of(scene)
    if state.wait == "start":
        return ["goal"]
    return ["steps", "zoom"] if state.wait == "step" else [state.wait]


def hint(scene: Scene, options: RenderOptions, move: str) -> str:
    """Word a suggested move and its reason. The scene's hint, if it begins with `move`, is the whole planned turn."""
    line = scene.hint if scene.hint[:1] == (move,) else (move,)
    state = state_of(scene)
    shown = describe(scene, options, [move]) if MOVES[move].wait == "step" else label(state, move, options)
    return options.styled("hint", move=shown, reason=options.words(f"lbf.hint.{_hint_reason(state, line)}"))


def _hint_reason(state: State, line: Sequence[str]) -> str:
    """Return the key of a reason that is true of the planned `line`."""
    kinds_by_move = []
    end = state
    for move in line:
        kinds_by_move.append({event.kind for event in end.events(move)})
        end = end.play(move)
    now = kinds_by_move[0]
    later = set().union(*kinds_by_move[1:])
    if end.outcome and end.outcome.winners == (state.turn,):
        return "wins" if len(line) == 1 else "wins_soon"
    for kind in ("ate", "hooked", "grew"):
        if kind in now:
            return kind
    if "plankton" in now and list(line[1:2]) == ["grow"]:
        return "plankton"
    if "ate" in later:
        return "sets_up"
    for kind in ("birth", "born", "skipped", "placed", "surprise"):
        if kind in now:
            return kind
    return "escapes" if _escapes(state, line, end) else "position"


def _escapes(state: State, line: Sequence[str], end: State) -> bool:
    """Return whether the fish that moves first could be eaten now, and cannot be where the whole turn leaves it."""
    first = MOVES[line[0]]
    seat = state.turn
    if first.wait != "step" or end.turn == seat or not contains(danger.exposed(state, seat), first.origin):
        return False
    square = first.target
    for move in line[1:]:
        if MOVES[move].wait == "step" and MOVES[move].origin == square:
            square = MOVES[move].target
    return not contains(danger.exposed(end, seat), square)


def describe(scene: Scene, options: RenderOptions, moves: Sequence[str]) -> str:
    """Write moves as in "a3→b3, grow, b3→c3"."""
    state = state_of(scene)
    parts = []
    for move in moves:
        meaning = MOVES[move]
        if move == PASS:
            parts.append(options.words("lbf.short.passed"))
        elif meaning.wait == "step":
            parts.append(grid.from_to(NAMES[meaning.origin], NAMES[meaning.target], options))
        elif meaning.wait == "birth":
            parts.append(options.words("lbf.short.born", square=NAMES[meaning.square]))
        elif meaning.wait == "surprise":
            parts.append(options.words(f"lbf.short.token_{TOKENS[meaning.token]}"))
        else:
            parts.append(label(state, move, options).lower())
        state = state.play(move)
    return ", ".join(parts)


def mover(scene: Scene, options: RenderOptions, move: str) -> str:
    """Name the fish that takes a step. Any other move is described whole."""
    meaning = MOVES[move]
    if meaning.wait != "step" or move == PASS:
        return describe(scene, options, [move])
    return options.words("lbf.mover", square=NAMES[meaning.origin])

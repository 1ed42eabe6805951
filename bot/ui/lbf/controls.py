"""What the player to move can do: the squares that light up, the prompt, and the buttons."""

from bot.matches.scene import Scene
from bot.ui.face import Controls
from bot.ui.lbf.board import Marks, button_icon, sea, state_of
from bot.ui.look import Look
from bot.ui.screen import Button, Style, button, in_rows
from bot.ui.squares import SeaMark, SeaSquare
from rules_engine import Event
from rules_engine.bits import members
from rules_engine.little_big_fish import State, events
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.position import NOWHERE
from rules_engine.little_big_fish.sea import OPEN
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS, SQUARES, offset, spun

_ARROWS = {(0, 1): "↑", (0, -1): "↓", (1, 0): "→", (-1, 0): "←"}


def _choosing(scene: Scene) -> bool:
    return scene.match.playing and scene.match.seats[scene.view.turn].is_person


def _trail(turn: list[Event]) -> list[tuple[int, int]]:
    """Where each step of a turn began and ended, on the tiles as they lie now."""
    trail: list[tuple[int, int]] = []
    for event in turn:
        if isinstance(event, events.Swam):
            trail.append((event.origin, event.target))
        elif isinstance(event, events.Spun):
            turned = event.quadrant, event.quarters
            trail = [(spun(origin, *turned), spun(target, *turned)) for origin, target in trail]
    return trail


def _steps(scene: Scene, focus: str) -> tuple[dict[int, list[str]], int | None]:
    """The steps of each fish that has any, and the selected fish: the one tapped, or else the one just moved."""
    steps: dict[int, list[str]] = {}
    for move in scene.view.moves():
        steps.setdefault(MOVES[move].first, []).append(move)
    selected = SQUARES.get(focus)
    if selected not in steps and scene.mid_turn and (trail := _trail(scene.turns[-1])):
        selected = trail[-1][1]
    return steps, selected if selected in steps else None


def _marks(scene: Scene, focus: str) -> Marks:
    state = state_of(scene)
    marks: dict[int, SeaMark] = {}
    if _choosing(scene):
        if state.wait == "step":
            steps, selected = _steps(scene, focus)
            if selected is not None:
                marks = {MOVES[move].second: "target" for move in steps[selected]}
                return marks | {selected: "selected"}
        elif state.wait == "start":
            return {square: "target" for move in state.moves() for square in members(MOVES[move].first)}
        elif state.at != NOWHERE:
            marks = {} if state.wait == "plankton" else {MOVES[move].first: "target" for move in state.moves()}
            return marks | {state.at: "selected"}
    trail = _trail(scene.turns[-1]) if scene.turns else []
    marks = {origin: "last" for origin, _ in trail if not state.fish(origin)}
    return marks | {target: "last" for _, target in trail}


def marked_board(scene: Scene, look: Look, focus: str) -> str:
    return sea(state_of(scene), _marks(scene, focus), look)


def awaits(state: State, move: str, look: Look) -> list[str]:
    """What a step would meet, in a word or two each."""
    kinds = [event.kind for event in state.events(move)]
    met: list[str] = [kind for kind in ("ate", "plankton", "birth", "surprise") if kind in kinds]
    return [look.words(f"lbf.awaits.{kind}") for kind in met or [kind for kind in kinds if kind == "wreck"]]


def _toward(origin: int, target: int) -> str:
    return f"{_ARROWS.get(offset(origin, target), '')} {NAMES[target]}".strip()


def label(state: State, move: str, look: Look) -> str:
    wait, first, second = MOVES[move]
    match wait:
        case "step":
            return " · ".join([_toward(first, second), *awaits(state, move, look)])
        case "start":
            return " ".join(NAMES[square] for square in members(first))
        case "birth":
            return _toward(state.at, first)
        case "fisherman":
            return f"{NAMES[first]} · {look.words(f'lbf.size.{state.size(first)}')}"
        case "whirlpool":
            return f"{'↻' if second == 1 else '↺'} {look.words(f'lbf.tile.{QUADRANTS[first]}')}"
    return look.words(f"lbf.button.{move}")


def controls(scene: Scene, look: Look, focus: str) -> Controls:
    state, match, words = state_of(scene), scene.match, look.words
    name = look.name(match, state.turn)
    if not _choosing(scene):
        return Controls(words("story.thinking", name=name), [])

    def play(move: str, style: Style = "success") -> Button:
        return button(match, label(state, move, look), "play", move, style)

    if state.wait != "step":
        prompt = words(f"lbf.prompt.{state.wait}", name=name, square=NAMES[state.at])
        choices = [play(move, "secondary" if move == "skip" else "success") for move in state.moves()]
        return Controls(prompt, in_rows(choices, 2 if state.wait in ("whirlpool", "start") else 5))
    steps, selected = _steps(scene, focus)
    fish = []
    for square in steps:
        text = NAMES[square] + f" {words(f'lbf.size.{state.size(square)}')}" * (look.style == "text")
        picture = button_icon(SeaSquare(OPEN, state.fish(square)), look)
        fish.append(
            button(match, text, "look", NAMES[square], "primary" if square == selected else "secondary", picture)
        )
    if selected is None:
        return Controls(words("lbf.prompt.fish", name=name, step=3 - state.steps), in_rows(fish))
    prompt = words("lbf.prompt.square", name=name, step=3 - state.steps, square=NAMES[selected])
    return Controls(prompt, in_rows(fish) + in_rows([play(move) for move in steps[selected]]))

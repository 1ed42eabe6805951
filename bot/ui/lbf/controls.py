"""What the player to move can do: the marks on the sea, the prompt, and the buttons."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.matches.model.scene import PublicMatch, Scene
from bot.ui import grid
from bot.ui.game_ui import Controls
from bot.ui.lbf import board, news
from bot.ui.lbf.board import Marks, draw_sea, state_of
from bot.ui.lbf.risk import SIGNS, Risk, risk_of
from bot.ui.lbf.trail import trail_of
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, Style, button, compose, in_rows, lines
from bot.ui.squares import SeaMark, SeaSquare
from rules_engine.bits import members
from rules_engine.little_big_fish import State, events
from rules_engine.little_big_fish.moves import MOVES, PASS, SPINS, TOKENS
from rules_engine.little_big_fish.position import NOWHERE, QUIET_LIMIT, SIZES
from rules_engine.little_big_fish.sea import OPEN, SURPRISE
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS, SQUARES, TILE_SQUARES, offset

_ARROWS = {(0, 1): "↑", (0, -1): "↓", (1, 0): "→", (-1, 0): "←"}
_EFFECT_KINDS = ("ate", "plankton", "birth", "surprise")
_NO_FIGURE_REASONS = ("no_figure", "no_small")
_DRAW_COUNTDOWN_TURNS = 10
_MAX_FISH_AND_STEP_BUTTONS = 25
"""A message has room for no more, and twelve fish with one button to a step need no more."""


class _Choice(NamedTuple):
    """The player's current choice, as far as it has been made."""

    steps: dict[int, list[str]]
    """The steps of each fish that has any."""
    selected: int | None = None
    spin: str | None = None
    """The whirlpool that is being previewed."""
    is_guess: bool = False
    """Whether the fish is selected only because it moved last in its player's previous turn."""


def _current_choice(scene: Scene, selection: str) -> _Choice:
    """Work out the choice so far. The selected fish is the one tapped or hinted at, or else the one moved last."""
    state = state_of(scene)
    if state.wait == "whirlpool":
        spin = scene.hint[0] if scene.hint and not scene.is_advice else selection
        return _Choice({}, spin=spin if spin in SPINS else None)
    if state.wait != "step":
        return _Choice({})
    steps: dict[int, list[str]] = {}
    for move in state.moves():
        steps.setdefault(MOVES[move].origin, []).append(move)
    selected = MOVES[scene.hint[0]].origin if scene.hint else SQUARES.get(selection)
    if selected not in steps and scene.mid_turn and (swum := trail_of(scene.turns[-1]).steps):
        _, selected, _ = swum[-1]
    if len(steps) == 1:
        selected = next(iter(steps))
    if selected in steps:
        return _Choice(steps, selected)
    guess = None if scene.mid_turn or scene.match.is_guided else _moved_last(scene)
    return _Choice(steps, guess, is_guess=True) if guess in steps else _Choice(steps)


def _moved_last(scene: Scene) -> int | None:
    """Return the fish that the player moved last. A third of all turns begin with it, so selecting it saves a tap."""
    swum = trail_of(event for turn in scene.turns for event in turn).steps
    return next((target for _, target, seat in reversed(swum) if seat == scene.view.turn), None)


def _last_turn_marks(scene: Scene, selecting: bool) -> dict[int, SeaMark]:
    """Mark the last turn. While `selecting`, mark only where its fish arrived, to leave the targets clear."""
    state = state_of(scene)
    trail = trail_of(scene.turns[-1] if scene.turns else ())
    marks: dict[int, SeaMark] = dict(trail.marks)
    for origin, target, _ in trail.steps:
        if not state.fish(origin):
            marks.setdefault(origin, "last")
        marks.setdefault(target, "last")
    if selecting:
        return {square: mark for square, mark in marks.items() if state.fish(square) and mark != "turned"}
    return marks


def _position_to_draw(scene: Scene, choice: _Choice, options: RenderOptions) -> tuple[State, Marks]:
    """Return the position to draw, which in a preview is not yet the real one, and its marks."""
    state, marks = _with_every_mark(scene, choice)
    if scene.teaches and options.style == BoardStyle.UNICODE:  # There the mark would cover the fish that is studied.
        return state, {square: mark for square, mark in marks.items() if mark != "selected"}
    return state, marks


def _advice_marks(scene: Scene, choice: _Choice) -> Marks:
    """Mark only the fish that should move first, and where it should go."""
    marks: dict[int, SeaMark] = {square: "hint" for move in scene.hint[:1] for square in _target_squares(move)}
    if scene.hint and choice.selected is not None:
        marks[choice.selected] = "selected"
    return marks


def _with_every_mark(scene: Scene, choice: _Choice) -> tuple[State, Marks]:
    state = state_of(scene)
    if scene.is_advice:
        return state, _advice_marks(scene, choice)
    if not scene.is_choosing:
        return state, _last_turn_marks(scene, selecting=False)
    if choice.spin:
        return state.play(choice.spin), dict.fromkeys(TILE_SQUARES[SPINS[choice.spin].quadrant], "turned")
    if state.wait != "step":
        acting = state.at
        offered = state.moves()
    else:
        acting = NOWHERE if choice.selected is None else choice.selected
        offered = choice.steps.get(acting, [])
    marks = _last_turn_marks(scene, selecting=bool(offered) and not choice.is_guess)
    for move in offered:
        marks.update(dict.fromkeys(_target_squares(move), "target"))
    for move in scene.hint[:1]:
        marks.update(dict.fromkeys(_target_squares(move), "hint"))
    if acting != NOWHERE:
        marks[acting] = "selected"
    return state, marks


def _target_squares(move: str) -> list[int]:
    meaning = MOVES[move]
    if meaning.wait == "step" and move != PASS:
        return [meaning.target]
    if meaning.wait == "start":
        return members(meaning.squares)
    return [meaning.square] if meaning.wait in ("birth", "fisherman") else []


def marked_board(scene: Scene, options: RenderOptions, selection: str) -> str:
    state, marks = _position_to_draw(scene, _current_choice(scene, selection), options)
    return draw_sea(state, marks, options)


def marks_legend(scene: Scene, options: RenderOptions, selection: str) -> str:
    state, marks = _position_to_draw(scene, _current_choice(scene, selection), options)
    return grid.legend_line(board.mark_meanings(state, marks, options))


def step_effects(state: State, move: str, options: RenderOptions) -> list[str]:
    """Return what a step would meet, such as prey or plankton, in a word or two each."""
    step_events = state.events(move)
    kinds = {event.kind for event in step_events}
    met = [kind for kind in _EFFECT_KINDS if kind in kinds]
    for event in step_events:
        if isinstance(event, events.Fizzled) and event.reason in _NO_FIGURE_REASONS:
            met.append(event.reason)
    return [options.words(f"lbf.awaits.{kind}") for kind in met]


def _direction_label(origin: int, target: int, options: RenderOptions) -> str:
    """Label a step by its target, with an arrow unless it goes through a wreck."""
    if options.style == BoardStyle.TEXT:
        return grid.from_to(NAMES[origin], NAMES[target], options)
    return f"{_ARROWS.get(offset(origin, target), '')} {NAMES[target]}".strip()


def label(state: State, move: str, options: RenderOptions) -> str:
    """Return the label of a move's button."""
    meaning = MOVES[move]
    match meaning.wait:
        case "step":
            direction = _direction_label(meaning.origin, meaning.target, options)
            return " · ".join([direction, *step_effects(state, move, options)])
        case "start":
            return " ".join(NAMES[square] for square in members(meaning.squares))
        case "birth" if options.style == BoardStyle.TEXT:
            return NAMES[meaning.square]
        case "birth":
            return _direction_label(state.at, meaning.square, options)
        case "fisherman":
            return f"{NAMES[meaning.square]} · {options.words(f'lbf.size.{state.size(meaning.square)}')}"
        case "surprise":
            return options.words(f"lbf.token.{TOKENS[meaning.token]}", count=state.bag.count(meaning.token))
        case "whirlpool":
            return news.spin_in_short(meaning.quadrant, meaning.quarters, options)
    return options.words(f"lbf.button.{move}")


def controls(scene: Scene, options: RenderOptions, selection: str) -> Controls:
    state = state_of(scene)
    match = scene.match
    name = options.name(match, state.turn, SHORT_NAME)
    choice = _current_choice(scene, selection)
    shown, marks = _position_to_draw(scene, choice, options)
    signs = board.mark_meanings(shown, marks, options)
    if not scene.is_choosing:
        waiting = "story.thinking" if match.seats[state.turn].computer else "story.to_play"
        small_print = lines(_ending_warnings(state, options), grid.legend_line(signs))
        return Controls(options.words(waiting, name=name), [], legend=small_print)
    if state.wait == "step":
        prompt = "fish" if choice.selected is None else "square"
        rows = _step_rows(scene, options, choice)
    elif state.wait == "whirlpool":
        prompt = "preview" if choice.spin else "whirlpool"
        rows = _whirlpool_rows(scene, options, choice.spin)
    else:
        prompt = state.wait
        rows = grid.packed([_move_button(scene, options, move) for move in state.moves()])
    buttons = [each for row in rows for each in row]
    for risk in SIGNS:
        sign = _risk_sign(risk, options)
        if any(sign in each.label for each in buttons):
            signs.append((sign, options.words(f"lbf.mark.{risk.name.lower()}")))
    text = options.words(f"lbf.prompt.{prompt}", name=name, step=3 - state.steps, square=NAMES[state.at])
    small_print = lines(
        _ending_warnings(state, options),
        _bag_line(state, choice, options),
        _empty_reserve_line(state, options),
        grid.legend_line(signs),
    )
    return Controls(text, rows, legend=small_print, board=draw_sea(shown, marks, options), preview=choice.spin or "")


def _risk_sign(risk: Risk, options: RenderOptions) -> str:
    if options.style != BoardStyle.TEXT:
        return SIGNS[risk]
    word = options.words(f"lbf.risk.{risk.name.lower()}")
    return f"({word})"


def previewed(scene: Scene, selection: str) -> Scene:
    """Return the scene with the whirlpool's tile turned, if `selection` is such a turn."""
    state = state_of(scene)
    if state.wait != "whirlpool" or selection not in SPINS:
        return scene
    *earlier, under_way = scene.turns or [[]]
    turns = [*earlier, [*under_way, *state.events(selection)]]
    return scene._replace(view=state.play(selection), turns=turns, seat=state.turn)


def _ending_warnings(state: State, options: RenderOptions) -> str:
    """Warn of the endings that a player would not expect: the optional rule, and a draw that is near."""
    turns_left = QUIET_LIMIT - state.quiet
    return lines(
        options.words("lbf.last_fish") if state.floor else None,
        options.words("lbf.quiet", count=turns_left) if turns_left <= _DRAW_COUNTDOWN_TURNS else None,
    )


def _bag_line(state: State, choice: _Choice, options: RenderOptions) -> str | None:
    """Say what the bag holds, while a step onto a surprise is offered."""
    offered = [] if choice.selected is None else choice.steps[choice.selected]
    if not any(state.sea.terrain[MOVES[move].target] == SURPRISE for move in offered):
        return None
    counts = Counter(TOKENS[letter] for letter in state.bag)
    tokens = [options.words(f"lbf.token.{token}", count=count) for token, count in counts.items()]
    return options.words("lbf.bag", tokens=", ".join(tokens))


def _empty_reserve_line(state: State, options: RenderOptions) -> str | None:
    sizes = [size for size in range(len(SIZES)) if state.reserve(state.turn, size) <= 0]
    names = [options.words(f"lbf.size.{size}") for size in sizes]
    return options.words("lbf.reserve", sizes=options.listed(names)) if sizes else None


def which_fish(match: PublicMatch, question: str, steps: Sequence[str]) -> Screen:
    """Ask which step a typed square means, with a button for each."""
    row = [button(match, move.replace("-", "→"), Action.PLAY, move, "success") for move in steps]
    return compose([question], in_rows(row))


def _move_button(scene: Scene, options: RenderOptions, move: str, text: str = "", then: str = "") -> Button:
    """Make the button that plays `move`. `then` answers the question that the move leads to, in the same tap."""
    state = state_of(scene)
    text = text or label(state, move, options)
    moves = (move, then) if then else (move,)
    before_last = state.play(move) if then else state
    against_computer = any(seat.computer for seat in scene.match.seats)
    shows_risk = against_computer and not scene.match.is_guided and state.wait != "start"
    if shows_risk and (risk := risk_of(before_last, moves[-1])):
        text = f"{text} {_risk_sign(risk, options)}"
    if scene.hint[: len(moves)] == moves:
        text = options.styled("button.hinted", label=text)
    style: Style = "secondary" if moves[-1] == "skip" else "success"
    return button(scene.match, text, Action.PLAY, " ".join(moves), style)


def _step_buttons(scene: Scene, options: RenderOptions, move: str) -> list[Button]:
    """Make a step's button, or two if it may grow on plankton. A lesson or a puzzle asks about growing afterwards."""
    state = state_of(scene)
    if scene.match.is_guided or state.play(move).wait != "plankton":
        return [_move_button(scene, options, move)]
    met = [each for each in step_effects(state, move, options) if each != options.words("lbf.awaits.plankton")]
    step = " · ".join([_direction_label(MOVES[move].origin, MOVES[move].target, options), *met])
    return [
        _move_button(scene, options, move, options.words(f"lbf.step_and.{answer}", step=step), then=answer)
        for answer in ("grow", "skip")
    ]


def _step_rows(scene: Scene, options: RenderOptions, choice: _Choice) -> list[list[Button]]:
    state = state_of(scene)
    fish = []
    for square in choice.steps:
        text = NAMES[square]
        picture = None
        if options.style == BoardStyle.TEXT:
            text += " " + options.words(f"lbf.size.{state.size(square)}")
        else:
            picture = board.icon(SeaSquare(OPEN, state.fish(square)), options)
        style: Style = "primary" if square == choice.selected else "secondary"
        fish.append(button(scene.match, text, Action.SELECT, NAMES[square], style, picture))
    steps = [] if choice.selected is None else choice.steps[choice.selected]
    moves = [each for move in steps for each in _step_buttons(scene, options, move)]
    if len(fish) + len(moves) > _MAX_FISH_AND_STEP_BUTTONS:
        moves = [_move_button(scene, options, move) for move in steps]
    return grid.packed(_in_fewest_rows(fish), moves)


def _in_fewest_rows(fish: list[Button]) -> list[Button]:
    """Drop the buttons' pictures if that saves a row."""
    bare = [each._replace(emoji=None) for each in fish]
    return bare if len(grid.packed(bare)) < len(grid.packed(fish)) else fish


def _whirlpool_rows(scene: Scene, options: RenderOptions, spin: str | None) -> list[list[Button]]:
    """Make a button for each tile, laid out as the tiles are. It previews a turn, to be confirmed or reversed."""
    match = scene.match
    state = state_of(scene)
    tiles = []
    for quadrant, name in enumerate(QUADRANTS):
        if spin and SPINS[spin].quadrant == quadrant:
            tiles.append(button(match, label(state, spin, options), Action.SELECT, spin, "primary"))
        else:
            clockwise = f"spin:{name}:cw"
            tiles.append(button(match, label(state, clockwise, options), Action.SELECT, clockwise))
    if spin is None:
        return in_rows(tiles, 2)
    [reverse] = [other for other in SPINS if other != spin and SPINS[other].quadrant == SPINS[spin].quadrant]
    other_way = options.words("lbf.button.other_way", arrow=news.spin_arrow(SPINS[reverse].quarters))
    confirm = _move_button(scene, options, spin, options.styled("lbf.button.confirm", spin=label(state, spin, options)))
    return [*in_rows(tiles, 2), [confirm, button(match, other_way, Action.SELECT, reverse)]]

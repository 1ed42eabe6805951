"""The parsing of typed Little Big Fish moves, and their autocomplete."""

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from bot.locales import DEFAULT, ENGLISH, LANGUAGES
from bot.matches.limits import require_short
from bot.runtime.refusal import Refusal
from bot.ui import typed
from bot.ui.lbf.controls import label, step_effects
from bot.ui.lbf.news import FAILURES
from bot.ui.options import RenderOptions
from rules_engine import IllegalMove
from rules_engine.bits import contains
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES, PASS, SPINS, TOKENS
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS, SQUARES

_CHOICES = ("grow", "skip", PASS)
_DIRECTIONS = ("cw", "ccw")
_CONFIRM = "confirm"
_OTHER_WAY = "other_way"
_KEYWORDS = (*_CHOICES, *_DIRECTIONS, *QUADRANTS, "birth", "hook", _CONFIRM, _OTHER_WAY)
_FILLER = "filler"
_NO_PART_OF_A_MOVE = (
    # What a turn's summary says that chance or the rules did.
    *(f"lbf.short.{kind}" for kind in ("lost", "in_vain", "refilled", *FAILURES.values())),
    *(f"lbf.short.token_{token}" for token in TOKENS.values()),
    # What the text style writes on a button in place of a sign.
    *("lbf.risk.luck", "lbf.risk.danger", "lbf.mark.hint"),
)


class _Vocabulary(NamedTuple):
    """The words of one language, and of English, that a typed move can have."""

    meanings: dict[str, str]
    token: re.Pattern[str]
    step_effect: re.Pattern[str]
    """What a step's button says that it would meet, as in "c4 · eat"."""


@cache
def _vocabulary(language: str) -> _Vocabulary:
    meanings: dict[str, str] = {}
    effects: set[str] = set()
    for entries in (ENGLISH.excerpt("lbf."), LANGUAGES[language].excerpt("lbf.")):
        meanings |= {typed.fold(entries[key]): _FILLER for key in _NO_PART_OF_A_MOVE}
        for meaning in (_FILLER, *_KEYWORDS):
            meanings |= dict.fromkeys(typed.spellings(entries[f"lbf.spellings.{meaning}"]), meaning)
        effects |= {typed.fold(entry) for key, entry in entries.items() if key.startswith("lbf.awaits.")}
    token = rf" ?(?:x?(?P<square>[a-z][0-9]+|[a-f] [1-6]\b)|(?P<phrase>{typed.any_of(meanings)})\b)"
    return _Vocabulary(meanings, re.compile(token), re.compile(rf"^{typed.any_of(effects)}\b"))


class HalfChosen(Refusal):
    """The refusal of typed text that only selects something, as a button would. `selection` is what it selects."""

    def __init__(self, selection: str, code: str, **facts: object) -> None:
        super().__init__(code, **facts)
        self.selection = selection


class WhichFish(Refusal):
    """The refusal of a lone square on which several `steps` end."""

    def __init__(self, steps: list[str]) -> None:
        super().__init__("which_fish", square=NAMES[MOVES[steps[0]].target])
        self.steps = steps


def read(text: str, wait: str, state: State | None = None, selection: str = "", language: str = DEFAULT) -> list[str]:
    """Return the moves that `text` spells when the game is waiting for `wait`, legal or not. Raises Refusal.

    Given the `state`, a lone square is read as the step that ends there, and a refusal's example is a legal move.
    `selection` is the fish that the player has selected, or the whirlpool that they are previewing. The player's
    `language` is tried before the others, since "y" is "yes" in English and "and" in Spanish.
    """
    require_short(text)
    readings = (_tokens_without_details(text, wait, _vocabulary(each)) for each in (language, *LANGUAGES))
    tokens = next(filter(None, readings), None)
    if tokens and wait == "whirlpool" and set(tokens) <= {_CONFIRM, _OTHER_WAY, *_DIRECTIONS}:
        return [_from_preview(tokens, selection)]
    if tokens and tokens[0] in SQUARES and tokens[1:] in ([], ["grow"], ["skip"]) and state and wait == "step":
        return [_from_lone_square(tokens[0], state, selection), *tokens[1:]]
    moves = _moves(_without_asides(tokens, wait, state), wait) if tokens else None
    if not moves:
        raise _unreadable(wait, state)
    if sum("-" in move for move in moves) > 2 or (state and _is_one_long_swim(moves, state)):
        raise Refusal("too_many_steps")
    return moves


def _is_one_long_swim(moves: list[str], state: State) -> bool:
    """Return whether four squares read as two fish's steps are three steps of one fish, as in "c3 c4 d4 d3"."""
    if len(moves) != 2 or not all("-" in move for move in moves):
        return False
    first, second, third, _ = [SQUARES[name] for name in "-".join(moves).split("-")]
    is_next_step = any(target == 1 << third for target, _ in state.sea.small_steps[second])
    return is_next_step and (third == first or not contains(state.school(state.turn), third))


def _tokens_without_details(text: str, wait: str, vocabulary: _Vocabulary) -> list[str] | None:
    """Split text into tokens, less what a label adds after a "·": a step's effects, or the choice in other words."""
    first, *details = [typed.fold(part) for part in text.split("·")]
    tokens = _tokens(first, vocabulary)
    for detail in details:
        more = _tokens(vocabulary.step_effect.sub("", detail) if wait == "step" else detail, vocabulary)
        if tokens is None or more is None:
            return None
        if wait == "step" or not set(more) <= set(tokens):
            tokens += more
    return tokens


def _from_preview(tokens: list[str], selection: str) -> str:
    """Do what the buttons Confirm and Other way do to a previewed whirlpool."""
    if selection not in SPINS:
        raise Refusal("which_tile")
    _, tile, way = selection.split(":")
    if tokens == [_CONFIRM]:
        return selection
    [other] = [each for each in _DIRECTIONS if each != way]
    wanted = next((each for each in tokens if each in _DIRECTIONS), other)
    raise HalfChosen(f"spin:{tile}:{wanted}", "which_way", tile=[f"lbf.tile.{tile}"])


def _from_lone_square(square: str, state: State, selection: str) -> str:
    """Return the step that ends on `square`. If there is none, select the fish that is on it."""
    steps = [move for move in state.moves() if move.endswith(f"-{square}")]
    if f"{selection}-{square}" in steps:
        return f"{selection}-{square}"
    if len(steps) > 1:
        raise WhichFish(steps)
    if steps:
        return steps[0]
    own = [move for move in state.moves() if move.startswith(f"{square}-")]
    raise HalfChosen(square, "unreadable_move", example=own[0]) if own else _unreadable("step", state)


def _tokens(text: str, vocabulary: _Vocabulary) -> list[str] | None:
    """Split text into squares and keywords, without the filler words. Return None if any word is unknown."""
    tokens = []
    while text:
        found = vocabulary.token.match(text)
        if not found:
            return None
        text = text[found.end() :]
        if found["square"]:
            square = found["square"].replace(" ", "")
            if square not in SQUARES:
                raise Refusal("off_board", square=square)
            tokens.append(square)
        elif (meaning := vocabulary.meanings[found["phrase"]]) != _FILLER:
            tokens.append(meaning)
    return tokens


def _without_asides(tokens: list[str], wait: str, state: State | None) -> list[str]:
    """Drop what only describes the move: "confirm", the square in "grow on d2", and the verb in "d4 takes c4"."""
    tokens = [token for token in tokens if token != _CONFIRM]
    if wait == "plankton" and state and len(tokens) == 2:
        return [token for token in tokens if token != NAMES[state.at]]
    if wait == "step" and tokens[1:2] == ["hook"]:
        return [tokens[0], *tokens[2:]]
    return tokens


def _moves(tokens: list[str], wait: str) -> list[str] | None:
    moves: list[str] = []
    while tokens:
        squares = []
        while tokens and tokens[0] in SQUARES:
            squares.append(tokens.pop(0))
        swum = [move for move in moves if "-" in move]
        if len(squares) == 1 and swum:  # The fish that has just moved swims on.
            squares.insert(0, swum[-1].partition("-")[2])
        found = _from_squares(squares, "step" if moves else wait) if squares else _from_keyword(tokens, wait)
        if found is None:
            return None
        moves += found
    return moves


def _from_keyword(tokens: list[str], wait: str) -> list[str] | None:
    """Take the first tokens off the list, and return the move that they spell."""
    word = tokens.pop(0)
    following = tokens[0] if tokens else None
    if word in _CHOICES:
        return ["skip" if word == PASS and wait == "plankton" else word]
    if word in ("birth", "hook"):
        return [f"{word}:{tokens.pop(0)}"] if following in SQUARES else []
    if word in QUADRANTS and following in _DIRECTIONS:
        return [f"spin:{word}:{tokens.pop(0)}"]
    if word in _DIRECTIONS and following in QUADRANTS:
        return [f"spin:{tokens.pop(0)}:{word}"]
    if word in QUADRANTS and wait == "whirlpool":
        raise HalfChosen(f"spin:{word}:cw", "which_way", tile=[f"lbf.tile.{word}"])
    return None


def _from_squares(squares: list[str], wait: str) -> list[str] | None:
    match squares:
        case _ if wait == "start":
            return ["start:" + ",".join(sorted(squares))]
        case [only] if wait in ("birth", "fisherman"):
            return [f"birth:{only}" if wait == "birth" else f"hook:{only}"]
        case [origin, target]:
            return [f"{origin}-{target}"]
        case [origin, halfway, target]:
            return [f"{origin}-{halfway}", f"{halfway}-{target}"]
        case [origin, target, second_origin, second_target]:
            return [f"{origin}-{target}", f"{second_origin}-{second_target}"]
        case [_, _, _, _, _, *_]:
            raise Refusal("too_many_steps")
    return None


def _unreadable(wait: str, state: State | None) -> Refusal:
    if wait == "plankton":
        return Refusal("unreadable_growth")
    if wait == "whirlpool":
        return Refusal("unreadable_spin")
    move = state.moves()[0] if state and state.moves() else None
    if wait == "start":
        example = move.removeprefix("start:").replace(",", " ") if move else "a1 c1 d1"
        return Refusal("unreadable_start", example=example)
    if wait in ("birth", "fisherman"):
        return Refusal("unreadable_square", example=NAMES[MOVES[move].square] if move else "c3")
    return Refusal("unreadable_move", example=move or "a1-a2")


def suggest(text: str, state: State, options: RenderOptions) -> list[tuple[str, str]]:
    """Return labels and values for the legal moves that `text` begins and, after a whole step, for second steps."""
    so_far = _letters(text)
    described = [(_suggestion_label(state, move, options), move) for move in state.moves()]
    searched = _letters if state.wait != "step" else lambda shown: _letters(shown.partition("·")[0])
    found = [(shown, move) for shown, move in described if so_far in searched(shown)]
    with suppress(Refusal, IllegalMove):
        first = read(so_far[:4], "step")[0]
        after = state.play(first)
        if after.wait == "step" and after.turn == state.turn and after.forced() is None:
            seconds = [move for move in after.moves() if so_far[4:] in _letters(move)]
            found += [(f"{first}, {_suggestion_label(after, move, options)}", f"{first}, {move}") for move in seconds]
    return sorted(found, key=lambda each: not _letters(each[1]).startswith(so_far))


def _letters(text: str) -> str:
    try:
        return typed.clean(text).replace(" ", "")
    except Refusal:
        return text


def _suggestion_label(state: State, move: str, options: RenderOptions) -> str:
    details = step_effects(state, move, options) if state.wait == "step" else [label(state, move, options)]
    return " · ".join([move, *details])

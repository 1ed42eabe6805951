"""Moves as people type them, and suggestions while they do."""

import re
from contextlib import suppress

from bot.matches.errors import Refusal
from bot.ui import typed
from bot.ui.lbf.controls import awaits, label
from bot.ui.look import Look
from rules_engine import IllegalMove
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.squares import NAMES, QUADRANTS, SQUARES

_CHOICES = ("grow", "skip", PASS)
_WAYS = ("cw", "ccw")
_KEYWORDS = (*_CHOICES, *_WAYS, *QUADRANTS, "birth", "hook")
_FILLER = "filler"
_MEANINGS = {
    spelling: meaning for meaning in (_FILLER, *_KEYWORDS) for spelling in typed.spellings(f"lbf.spellings.{meaning}")
}
_PHRASES = "|".join(sorted(_MEANINGS, key=len, reverse=True))
_TOKEN = re.compile(rf" ?(?:x?(?P<square>[a-z][0-9]+|[a-f] [1-6]\b)|(?P<phrase>{_PHRASES})\b)")


class WhichWay(Refusal):
    """A tile was named for the whirlpool, but no direction."""

    def __init__(self, quadrant: str) -> None:
        super().__init__("which_way", tile=[f"lbf.tile.{quadrant}"])
        self.quadrant = quadrant


def read(text: str, wait: str, state: State | None = None) -> list[str]:
    """The moves that `text` spells when the game is waiting for `wait`, legal or not. Raises Refusal.

    Given the `state`, a lone square is read as the one step that ends there, and a refusal's example is a legal move.
    """
    tokens = _tokens(typed.clean(typed.without_details(text)))
    moves = _moves(_without_asides(tokens, wait, state), wait, state) if tokens else None
    if not moves:
        raise _unreadable(wait, state)
    return moves


def _tokens(text: str) -> list[str] | None:
    """Squares and keywords, without the filler words. None if any word is unknown."""
    tokens = []
    while text:
        found = _TOKEN.match(text)
        if not found:
            return None
        text = text[found.end() :]
        if found["square"]:
            square = found["square"].replace(" ", "")
            if square not in SQUARES:
                raise Refusal("off_board", square=square)
            tokens.append(square)
        elif _MEANINGS[found["phrase"]] != _FILLER:
            tokens.append(_MEANINGS[found["phrase"]])
    return tokens


def _without_asides(tokens: list[str], wait: str, state: State | None) -> list[str]:
    """Drop what only describes the move: the square in "grow on d2", and the verb in "d4 takes c4"."""
    if wait == "plankton" and state and len(tokens) == 2:
        return [token for token in tokens if token != NAMES[state.at]]
    if wait == "step" and tokens[1:2] == ["hook"]:
        return [tokens[0], *tokens[2:]]
    return tokens


def _moves(tokens: list[str], wait: str, state: State | None) -> list[str] | None:
    moves: list[str] = []
    while tokens:
        squares = []
        while tokens and tokens[0] in SQUARES:
            squares.append(tokens.pop(0))
        if squares:
            found = _from_squares(squares, "step" if moves else wait, None if moves else state)
        else:
            found = _from_keyword(tokens, wait)
        if found is None:
            return None
        moves += found
    return moves


def _from_keyword(tokens: list[str], wait: str) -> list[str] | None:
    """The move that the first tokens spell, which are taken off the list."""
    word = tokens.pop(0)
    following = tokens[0] if tokens else None
    if word in _CHOICES:
        return ["skip" if word == PASS and wait == "plankton" else word]
    if word in ("birth", "hook"):
        return [f"{word}:{tokens.pop(0)}"] if following in SQUARES else []
    if word in QUADRANTS and following in _WAYS:
        return [f"spin:{word}:{tokens.pop(0)}"]
    if word in _WAYS and following in QUADRANTS:
        return [f"spin:{tokens.pop(0)}:{word}"]
    if word in QUADRANTS and wait == "whirlpool":
        raise WhichWay(word)
    return None


def _from_squares(squares: list[str], wait: str, state: State | None) -> list[str] | None:
    match squares:
        case _ if wait == "start":
            return ["start:" + ",".join(sorted(squares))]
        case [only] if wait in ("birth", "fisherman"):
            return [f"birth:{only}" if wait == "birth" else f"hook:{only}"]
        case [only] if state and wait == "step":
            steps = [move for move in state.moves() if move.endswith(f"-{only}")]
            return steps if len(steps) == 1 else None
        case [origin, target]:
            return [f"{origin}-{target}"]
        case [origin, halfway, target]:
            return [f"{origin}-{halfway}", f"{halfway}-{target}"]
        case [origin, target, second_origin, second_target]:
            return [f"{origin}-{target}", f"{second_origin}-{second_target}"]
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


def suggest(text: str, state: State, look: Look) -> list[tuple[str, str]]:
    """Labels and values: the legal moves that `text` begins and, after a whole first step, the second steps."""
    so_far = _letters(text)
    described = [(_described(state, move, look), move) for move in state.moves()]
    searched = _letters if state.wait != "step" else lambda shown: _letters(shown.partition("·")[0])
    found = [(shown, move) for shown, move in described if so_far in searched(shown)]
    with suppress(Refusal, IllegalMove):
        first = read(so_far[:4], "step")[0]
        after = state.play(first)
        if after.wait == "step" and after.turn == state.turn and after.forced() is None:
            seconds = [move for move in after.moves() if so_far[4:] in _letters(move)]
            found += [(f"{first}, {_described(after, move, look)}", f"{first}, {move}") for move in seconds]
    return sorted(found, key=lambda each: not _letters(each[1]).startswith(so_far))


def _letters(text: str) -> str:
    try:
        return typed.clean(text).replace(" ", "")
    except Refusal:
        return text


def _described(state: State, move: str, look: Look) -> str:
    details = awaits(state, move, look) if state.wait == "step" else [label(state, move, look)]
    return " · ".join([move, *details])

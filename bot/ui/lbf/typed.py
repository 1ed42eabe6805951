"""Moves as people type them, and suggestions while they do."""

import re
import unicodedata
from contextlib import suppress

from bot.matches.errors import Refusal
from bot.matches.limits import require_short
from bot.ui.lbf.controls import awaits, label
from bot.ui.look import Look
from rules_engine import IllegalMove
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.squares import SQUARES

_SEPARATORS = re.compile(r"[\s,;.:/+&>→`'\"\-‐–—−]+|\b(?:to|then|and|puis|et|start)\b|(?<=[0-9])x")
_WORD = re.compile(r"\s*(?:([a-z][0-9]+)|(grow|skip|pass)|(birth|hook) *([a-z][0-9]+)|spin *([ns][we]) *(c?cw))")


def read(text: str, wait: str) -> list[str]:
    """The moves that `text` spells when the game is waiting for `wait`, legal or not. Raises Refusal."""
    require_short(text)
    # Some clients send the whole label of a suggestion, so whatever follows its dot is dropped.
    text = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).lower().partition("·")[0]).strip()
    moves: list[str] = []
    squares: list[str] = []
    while text:
        word = _WORD.match(text)
        if not word:
            raise Refusal("unreadable_move")
        text = text[word.end() :]
        square, choice, kind, place, tile, way = word.groups()
        if (square or place) and (square or place) not in SQUARES:
            raise Refusal("off_board", square=square or place)
        if square:
            squares.append(square)
        else:
            moves += [*_from_squares(squares, wait), choice or (f"{kind}:{place}" if kind else f"spin:{tile}:{way}")]
            squares = []
    moves += _from_squares(squares, wait)
    if not moves:
        raise Refusal("unreadable_move")
    return moves


def _from_squares(squares: list[str], wait: str) -> list[str]:
    match squares:
        case []:
            return []
        case _ if wait == "start":
            return ["start:" + ",".join(sorted(squares))]
        case [only] if wait in ("birth", "fisherman"):
            return [f"{'birth' if wait == 'birth' else 'hook'}:{only}"]
        case [a, b]:
            return [f"{a}-{b}"]
        case [a, b, c]:
            return [f"{a}-{b}", f"{b}-{c}"]
        case [a, b, c, d]:
            return [f"{a}-{b}", f"{c}-{d}"]
    raise Refusal("unreadable_move")


def suggest(text: str, state: State, look: Look) -> list[tuple[str, str]]:
    """Labels and values: the legal moves that `text` begins and, after a whole first step, the second steps."""
    typed = _letters(text)
    found = [(_described(state, move, look), move) for move in state.moves() if typed in _letters(move)]
    with suppress(Refusal, IllegalMove):
        [first] = read(typed[:4], "step")[:1]
        after = state.play(first)
        if after.wait == "step" and after.turn == state.turn and after.forced() is None:
            seconds = [move for move in after.moves() if typed[4:] in _letters(move)]
            found += [(f"{first}, {_described(after, move, look)}", f"{first}, {move}") for move in seconds]
    return sorted(found, key=lambda each: not _letters(each[1]).startswith(typed))


def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _described(state: State, move: str, look: Look) -> str:
    return " · ".join([move, *(awaits(state, move, look) if state.wait == "step" else [label(state, move, look)])])

"""The reading of a position that someone has typed or pasted."""

import re
import unicodedata

from bot.matches.limits import require_short
from bot.runtime.refusal import Refusal
from bot.ui import paging
from rules_engine import GAMES, State, go_monster
from rules_engine.fields import OutOfPlace
from rules_engine.go_monster.notation import check_cards

MAX_LENGTH = 600
"""About twice the longest position."""
_QUOTED_LENGTH = 60
_NOTATION = re.compile(rf"(?<![a-z])({'|'.join(GAMES)})((?: \w+=[^ `'\"‘’“”«»„*_|<>]*)+)", re.IGNORECASE)
"""A game's name and its fields, up to any word, quotation mark or markdown that follows them."""


def read(text: str) -> tuple[str, State]:
    """Return the game and the state of a position that can be played on, or raise a Refusal that says why not."""
    require_short(text, MAX_LENGTH)
    visible = "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    spaced = re.sub("[‐-―−]", "-", " ".join(visible.split()))
    found = _NOTATION.search(re.sub(" ?([,=]) ?", r"\1", spaced))
    if not found:
        raise Refusal("no_position")
    game = found[1].lower()
    fields = re.sub("[.,;!?)][^=]*$", "", found[2])  # No last field has these, so they belong to a sentence.
    try:
        state = GAMES[game].parse(f"{game} {fields}")
        if isinstance(state, go_monster.State):
            check_cards(state)
    except ValueError as error:
        raise _why(game, fields, error) from None
    if state.outcome:
        raise Refusal("position_over")
    return game, state


def _why(game: str, fields: str, error: ValueError) -> Refusal:
    """Quote the field that the engine's error names, with the rule for that field."""
    name = str(error).partition(":")[0]
    if isinstance(error, OutOfPlace):
        return Refusal("position_lacks", field=name) if name.isalpha() else Refusal("position_runs_on")
    written = next(word for word in fields.split() if word.startswith(f"{name}="))
    return Refusal("bad_position", written=paging.cut(written, _QUOTED_LENGTH), rule=[f"{game}.field.{name}"])

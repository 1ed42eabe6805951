"""What a review finds."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules_engine.game import Outcome

Chances = tuple[float, ...]
"""Each seat's chance of winning. They add up to 1: a shared win counts as an equal part of one."""
Line = tuple[str, ...]
"""Moves that one seat makes in a row, with nothing drawn or revealed between them."""


class Reason(StrEnum):
    """Why a mistake's `better` moves are better than those `played`. "Certain" means whatever is drawn or replied."""

    MISSED_WIN = "missed_win"
    """The better moves make a win in this turn certain, and the played ones do not."""
    BETTER_CHANCES = "better_chances"
    """No other reason applies: the better moves are only estimated to win more often."""

    # Little Big Fish
    ALLOWED_WIN = "allowed_win"
    """The played moves make the opponent's win certain by the end of their next turn. The better ones prevent that."""
    MISSED_WIN_IN_TWO = "missed_win_in_two"
    """The better moves make a win certain by the end of the player's next turn, and the played ones do not."""
    ALLOWED_WIN_IN_TWO = "allowed_win_in_two"
    """The played moves make the opponent's win certain within two of their turns. The better ones prevent that."""
    MISSED_MEAL = "missed_meal"
    """The better moves eat a fish. The played ones eat none, and leave no step to take."""
    LEFT_FISH = "left_fish"
    """After the played moves the opponent can eat a fish without drawing a token. After the better ones they cannot."""
    LEFT_BIGGER_FISH = "left_bigger_fish"
    """The opponent can eat a fish either way, but a bigger one after the played moves."""
    MISSED_GROWTH = "missed_growth"
    """The better moves grow a fish on plankton. The played ones end the turn without doing so."""
    MISSED_BIRTH = "missed_birth"
    """The better moves give birth. The played ones end the turn without doing so."""
    GAMBLED = "gambled"
    """The played moves draw a surprise token, and the better ones do not."""

    # Go Monster!
    ENDED_BEHIND = "ended_behind"
    """The played pairs end the game as a loss, and the better ones do not."""
    MISSED_SMASH = "missed_smash"
    """The better pairs smash more buildings than the played ones."""
    LEFT_SMASH = "left_smash"
    """Both smash equally, but after the played pairs more of the cards that the player cannot see could smash."""
    VALUE_SHOWN = "value_shown"
    """The better ask is for a value that its target had asked for and still held. The played ask is not."""
    VALUE_DENIED = "value_denied"
    """The seat asked had said that it lacked that value, and had not drawn since. Not so for the better ask."""
    ASK_TO_SMASH = "ask_to_smash"
    """The player's card of the better value could smash a building. No pair of the value asked for could."""


class Mistake(NamedTuple):
    """One decision that cost its player a part of their chance of winning."""

    seat: int
    index: int  # type: ignore[assignment]  # It hides `tuple.index`.
    """Where in the game's moves the decision began."""
    loss: float
    """The chance of winning that it cost, from 0 to 1, kept within the limits of its reason: see `rank`."""
    better: Line
    """What to play instead, from the same position. It ends with the turn, or where something is drawn or asked."""
    played: Line
    """The moves that it criticises: those of the game from `index` on."""
    reason: Reason


class Cost(NamedTuple):
    """What one decision cost, however little. Its fields are those of a `Mistake`."""

    seat: int
    index: int  # type: ignore[assignment]
    loss: float | None
    """The estimate itself, which `rank` has not limited. None if the review ran out of time before this decision."""
    better: Line
    played: Line


class Analysis(NamedTuple):
    """The review of one game."""

    chances: list[tuple[int, Chances]]
    """At the start, after each turn and at the end: how many moves had been played, and each seat's chance."""
    mistakes: list[Mistake]
    """Worst first."""
    costs: Sequence[Cost] = ()
    """Of every decision, in the order of play."""


_DECISIVE = (0.6, 1.0)
_DECISIVE_IN_TWO = (0.51, 0.59)
_ESTIMATED = (0.0, 0.5)
_LIMITS = {
    Reason.MISSED_WIN: _DECISIVE,
    Reason.ALLOWED_WIN: _DECISIVE,
    Reason.ENDED_BEHIND: _DECISIVE,
    Reason.MISSED_WIN_IN_TWO: _DECISIVE_IN_TWO,
    Reason.ALLOWED_WIN_IN_TWO: _DECISIVE_IN_TWO,
}


def rank(loss: float, reason: Reason) -> float:
    """`loss`, kept within limits that put a proved win or loss above every estimate, however far ahead a player was."""
    least, most = _LIMITS.get(reason, _ESTIMATED)
    return round(min(max(loss, least), most), 3)


def final_chances(outcome: Outcome, seats: int) -> Chances:
    return tuple(1 / len(outcome.winners) if seat in outcome.winners else 0.0 for seat in range(seats))

"""The refusals that callers handle specially. Whichever is raised, nothing has changed."""

from bot.matches.model.kinds import Stakes
from bot.matches.model.match import Match
from bot.runtime.refusal import Refusal
from rules_engine import IllegalMove


class BadMove(Refusal):
    """The rules forbid the move."""

    def __init__(self, game: str, reason: IllegalMove, later: bool = False) -> None:
        super().__init__("bad_move")
        self.game = game
        self.reason = reason
        self.later = later
        """Whether legal moves came before it in the same request."""


class Stale(Refusal):
    """The button was drawn for an earlier state of the match. `match` is the current one."""

    def __init__(self, match: Match) -> None:
        super().__init__("stale")
        self.match = match


class AskAgain(Refusal):
    """Resigning no longer means what the confirmation described. `stakes` is what it means now."""

    def __init__(self, match: Match, stakes: Stakes) -> None:
        super().__init__("moved_on")
        self.match = match
        self.stakes = stakes


class Busy(Refusal):
    """The channel has a live match already."""

    def __init__(self) -> None:
        super().__init__("busy")


class Unreadable(Refusal):
    """The match's row is damaged."""

    def __init__(self, match_id: str) -> None:
        super().__init__("unreadable")
        self.match_id = match_id


class DamagedLog(Unreadable):
    """The match's log does not lead to its position. It can be played on, but not taken back or replayed."""

    def __init__(self, match_id: str) -> None:
        super().__init__(match_id)
        self.code = "damaged_log"

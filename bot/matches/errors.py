"""Why something was not done. Whichever is raised, nothing has changed."""

from typing import TYPE_CHECKING

from rules_engine import IllegalMove

if TYPE_CHECKING:
    from bot.matches.match import Match


class Refusal(Exception):
    """`code` names a sentence under `refusal` in the catalogues, and `facts` fill its blanks."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class BadMove(Refusal):
    def __init__(self, game: str, reason: IllegalMove, later: bool = False) -> None:
        super().__init__("bad_move")
        self.game = game
        self.reason = reason
        self.later = later
        """Whether legal moves came before it in the same request."""


class Stale(Refusal):
    """The button was drawn for an earlier revision. `match` is the current one."""

    def __init__(self, match: "Match") -> None:
        super().__init__("stale")
        self.match = match


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("busy")


class Unreadable(Refusal):
    """The match's row is damaged."""

    def __init__(self, match_id: str) -> None:
        super().__init__("unreadable")
        self.match_id = match_id

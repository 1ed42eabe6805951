"""A finished match, step by step."""

from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.progress import Progress


def require_viewable(match: Match, guild_id: int, channel_id: int) -> None:
    """A match is seen where it was played: on its server, or in its direct message."""
    if match.guild_id != guild_id or (not guild_id and match.channel_id != channel_id):
        raise Refusal("other_server")
    if match.status != "finished":
        raise Refusal("unfinished")


def steps(whole: Progress) -> list[int]:
    """How many moves have been played at each step: a decision, with whatever followed by itself."""
    plies = [ply for turn in whole.turns for ply in turn]
    return [n for n, ply in enumerate(plies) if not ply.before.chances() and not ply.before.forced()] + [len(plies)]


def notation(whole: Progress) -> bytes:
    return "\n".join([str(whole.anchor), *whole.moves, ""]).encode()

"""The checks for blocks and bars. No refusal reveals a block, since each has another possible cause."""

from collections.abc import Sequence

from bot.matches.model.facts import MatchFacts
from bot.runtime.refusal import Refusal
from bot.store import moderation as store
from bot.store.database import Database, Transaction


async def require_not_barred(db: Database, guild_id: int, user_id: int) -> None:
    if await store.is_barred(db, guild_id, user_id):
        raise Refusal("barred")


async def require_may_challenge(db: Database, guild_id: int, user_id: int, opponent_id: int) -> None:
    if await store.is_barred(db, guild_id, opponent_id) or await is_blocked_either_way(db, user_id, [opponent_id]):
        raise Refusal("cannot_challenge")


async def is_welcome(db: Database, match: MatchFacts, user_id: int) -> bool:
    """Return whether this person may join a lobby or a rematch: no block applies, and they were not removed from it."""
    others = [each for each in match.original_user_ids if each != user_id]
    return not await is_blocked_either_way(db, user_id, others) and not await store.was_removed(db, match.id, user_id)


async def require_welcome(db: Database, match: MatchFacts, user_id: int) -> None:
    await require_not_barred(db, match.place.guild_id, user_id)
    if not await is_welcome(db, match, user_id):
        raise Refusal("not_open_to_you")


async def is_blocked_either_way(db: Database | Transaction, user_id: int, others: Sequence[int]) -> bool:
    if await store.is_blocked(db, user_id, by=others):
        return True
    return any([await store.is_blocked(db, other, by=[user_id]) for other in others])

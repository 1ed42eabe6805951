"""The anonymous digests that outlive an erasure, so that it lifts no block, bar, removal or pause after a decline."""

import hashlib

from bot.store.database import Database, Transaction
from bot.store.personal import THEIR_PLAYERS

_UNUSED_NUMBER = "(random() & 0xFFFFFFFFFFFF) + 0x1000000000000"
"""SQL for a random number far above any `players.id`."""
_KEEP = "INSERT OR REPLACE INTO kept_sanctions VALUES (?, ?)"
_DELETE_LAPSED = "DELETE FROM kept_sanctions WHERE began_at < ? - 14 * 24 * 3600"
"""Deletes digests after two weeks, which is longer than any lobby or any pause after a decline."""


def digest(*parts: object) -> str:
    return hashlib.blake2s(" ".join(map(str, parts)).encode(), digest_size=8).hexdigest()


async def keep(transaction: Transaction, user_id: int, now: float) -> None:
    """Detach the sanctions from the person's rows, which are about to be deleted."""
    user = {"user": user_id}
    for table in ("blocks", "bars"):
        await transaction.write(f"UPDATE {table} SET subject = {_UNUSED_NUMBER} WHERE subject IN {THEIR_PLAYERS}", user)
    removals = await transaction.read(
        f"""SELECT match_id FROM lobby_removals JOIN matches ON matches.id = match_id
            WHERE status = 'open' AND player IN {THEIR_PLAYERS}""",
        user,
    )
    declines = await transaction.read(
        f"""SELECT one.user_id, other.user_id, declined_at FROM declines
           JOIN players AS one ON one.id = challenger JOIN players AS other ON other.id = decliner
           WHERE challenger IN {THEIR_PLAYERS} OR decliner IN {THEIR_PLAYERS} ORDER BY declined_at""",
        user,
    )
    kept = [(digest("removal", match_id, user_id), now) for (match_id,) in removals]
    kept += [(digest("decline", challenger, decliner), at) for challenger, decliner, at in declines]
    await transaction.write_many(_KEEP, kept)
    await transaction.write(_DELETE_LAPSED, (now,))


async def keep_removal(transaction: Transaction, subject: str, user_id: int, until: float) -> None:
    """Keep a person's removal from something of a feature's, for two weeks after `until`."""
    await transaction.write(_KEEP, (digest("removal", subject, user_id), until))


async def has_removal(db: Database | Transaction, subject: str, user_id: int) -> bool:
    """Return whether an erased person had been removed from `subject`: a lobby's id, or what `keep_removal` had."""
    return bool(await db.read("SELECT 1 FROM kept_sanctions WHERE digest = ?", (digest("removal", subject, user_id),)))


async def has_decline(db: Database, challenger_id: int, decliner_id: int, since: float, now: float) -> bool:
    sql = "SELECT 1 FROM kept_sanctions WHERE digest = ? AND began_at > ? AND began_at <= ?"
    return bool(await db.read(sql, (digest("decline", challenger_id, decliner_id), since, now)))


async def delete_lapsed(db: Database, now: float) -> None:
    await db.write(_DELETE_LAPSED, (now,))

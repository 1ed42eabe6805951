"""The messages that people have shared, and whom each names."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Database, Transaction
from bot.store.personal import THEIR_PLAYERS

_ERASED = 0


class SharedMessage(NamedTuple):
    """A message that someone has shared. The migration that creates `shared_messages` describes the fields."""

    message_id: int
    server_id: int
    channel_id: int
    locale: str
    place_kind: str
    subject: str


async def add(db: Database | Transaction, shared: SharedMessage, user_ids: Iterable[int]) -> None:
    """Record whom a message names. If one of them was erased while it was being posted, it is outdated at once."""
    player = "(SELECT id FROM players WHERE user_id = ? ORDER BY guild_id = ? DESC LIMIT 1)"
    await db.write_many(
        f"INSERT OR IGNORE INTO shared_messages VALUES (coalesce({player}, {_ERASED}), ?, ?, ?, ?, ?, ?)",
        [(user_id, shared.server_id, *shared) for user_id in user_ids],
    )


async def note_erasure(transaction: Transaction, user_id: int) -> None:
    sql = f"UPDATE OR REPLACE shared_messages SET player = {_ERASED} WHERE player IN {THEIR_PLAYERS}"
    await transaction.write(sql, {"user": user_id})


async def outdated(db: Database) -> list[SharedMessage]:
    """Return the messages that name someone who has been erased."""
    sql = f"SELECT {', '.join(SharedMessage._fields)} FROM shared_messages WHERE player = {_ERASED}"
    return [SharedMessage(*row) for row in await db.read_if_intact(sql)]


async def note_redrawn(transaction: Transaction, shared: SharedMessage, user_ids: Iterable[int]) -> None:
    """Replace the record of whom a message names."""
    await transaction.write("DELETE FROM shared_messages WHERE message_id = ?", (shared.message_id,))
    await add(transaction, shared, user_ids)

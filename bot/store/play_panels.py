"""Where each server's public `/play` panels are, and what they were last drawn as."""

from typing import NamedTuple

from bot.store.database import Database

PANELS_PER_SERVER = 20


class PlayPanel(NamedTuple):
    message_id: int
    guild_id: int
    channel_id: int
    locale: str
    """Its language, on a server that has none."""
    pinned: bool
    drawn: int
    """A checksum of what it shows, or 0 if that is not known."""
    is_hello: bool = False
    """Whether the bot posted it on being added to the server."""


async def note(db: Database, panel: PlayPanel) -> None:
    """Store a panel, or update `pinned` if it is stored already. A server keeps its pinned and latest panels."""
    async with db.transaction() as transaction:
        await transaction.write(
            "INSERT INTO play_panels VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET pinned = excluded.pinned",
            panel,
        )
        await transaction.write(
            f"""DELETE FROM play_panels WHERE message_id IN (
                    SELECT message_id FROM play_panels WHERE guild_id = ?
                    ORDER BY pinned DESC, message_id DESC LIMIT -1 OFFSET {PANELS_PER_SERVER})""",
            (panel.guild_id,),
        )


async def note_pinned(db: Database, message_id: int) -> None:
    """Mark a message as pinned, if it is a panel. Most are not, and cost no write."""
    if await db.read("SELECT 1 FROM play_panels WHERE message_id = ?", (message_id,)):
        await db.write("UPDATE play_panels SET pinned = 1 WHERE message_id = ?", (message_id,))


async def of_server(db: Database, guild_id: int) -> list[PlayPanel]:
    return [PlayPanel(*row) for row in await db.read("SELECT * FROM play_panels WHERE guild_id = ?", (guild_id,))]


async def set_drawn(db: Database, message_id: int, drawn: int) -> None:
    await db.write("UPDATE play_panels SET drawn = ? WHERE message_id = ?", (drawn, message_id))


async def forget(db: Database, message_id: int) -> None:
    await db.write("DELETE FROM play_panels WHERE message_id = ?", (message_id,))

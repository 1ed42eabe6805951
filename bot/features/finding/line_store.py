"""The queries for each seeker's public line."""

from typing import NamedTuple

from bot.features.finding.buttons import Sought
from bot.matches.model.kinds import Pace
from bot.matches.model.values import Place
from bot.store import expiring_messages
from bot.store.database import Database, Row, Transaction
from bot.store.people import PLAYER_ID
from rules_engine import GAMES

_LINES = """FROM seek_lines JOIN players ON players.id = player
            WHERE typeof(channel_id) = 'integer' AND coalesce(message_id, 0) < 1e19 AND lapsed_at < 1e18"""


class Line(NamedTuple):
    """The one public message that shows a person's seeks on a server."""

    id: int
    name: str
    place: Place
    message_id: int | None
    drawn: int
    lapsed: Sought | None
    """The last of their seeks to lapse, if one has since the line was posted."""
    lapsed_at: float


async def of_person(db: Database | Transaction, guild_id: int, user_id: int) -> Line | None:
    sql = f"SELECT seek_lines.*, CAST(name AS TEXT) AS name {_LINES} AND players.guild_id = ? AND user_id = ?"
    for row in await db.read(sql, (guild_id, user_id)):
        is_known = row["lapsed_game"] in GAMES and row["lapsed_pace"] in list(Pace)
        lapsed = Sought(row["lapsed_game"], Pace(row["lapsed_pace"])) if is_known else None
        place = Place(guild_id, row["channel_id"], str(row["locale"]))
        return Line(row["id"], row["name"], place, row["message_id"], row["drawn"], lapsed, row["lapsed_at"])
    return None


async def owners(db: Database, guild_id: int | None = None, user_id: int | None = None) -> list[Row]:
    """Return the server and the user of each line: of one server, of one user, or of all."""
    sql = f"SELECT players.guild_id, user_id {_LINES}"
    sql += " AND seek_lines.guild_id = :guild" if guild_id else ""
    sql += " AND user_id = :user" if user_id else ""
    return await db.read_if_intact(sql, {"guild": guild_id, "user": user_id})


async def is_line(db: Database, guild_id: int, message_id: int) -> bool:
    return bool(await db.read("SELECT 1 FROM seek_lines WHERE guild_id = ? AND message_id = ?", (guild_id, message_id)))


async def replace(transaction: Transaction, place: Place, user_id: int) -> None:
    """Give the person a line that is yet to be posted, in place of any that they have on that server."""
    if old := await of_person(transaction, place.guild_id, user_id):
        await remove(transaction, old)
    await transaction.write(
        f"INSERT OR REPLACE INTO seek_lines (player, guild_id, channel_id, locale) VALUES ({PLAYER_ID}, ?, ?, ?)",
        (place.guild_id, user_id, place.guild_id, place.channel_id, place.locale),
    )


async def remove(transaction: Transaction, line: Line) -> None:
    """Forget a line, and list its message for deletion."""
    sql = "DELETE FROM seek_lines WHERE id = ? RETURNING message_id"
    for (message_id,) in await transaction.write(sql, (line.id,)):
        if message_id:
            await expiring_messages.add(transaction, line.place.guild_id, line.place.channel_id, message_id)


async def set_message(db: Database, line: Line, message_id: int, drawn: int) -> bool:
    """Store what Discord shows, and return whether the line is still wanted."""
    sql = "UPDATE seek_lines SET message_id = ?, drawn = ? WHERE id = ? RETURNING id"
    return bool(await db.write(sql, (message_id, drawn, line.id)))


async def note_lapse(transaction: Transaction, line: Line, sought: Sought, now: float) -> None:
    sql = "UPDATE seek_lines SET lapsed_game = ?, lapsed_pace = ?, lapsed_at = ? WHERE id = ?"
    await transaction.write(sql, (*sought, now, line.id))

"""The queries for seeks and alerts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.finding.buttons import Sought
from bot.matches.model.kinds import Pace
from bot.matches.model.values import Person, Place
from bot.runtime.time import DAY, HOUR
from bot.store import damage, expiring_messages, people
from bot.store.database import Database, Row, Transaction
from bot.store.matches import in_quick_games
from bot.store.people import PLAYER_ID
from rules_engine import GAMES

MAX_ROWS = 200
"""The most rows that a query returns. Seekers who fit are paired, so those who stay are few, blocked or hidden."""
ALERTS_A_DAY = 3
DOUBLE_TAP_SECONDS = 10

_SEEKS = """SELECT seeks.*, user_id, CAST(name AS TEXT) AS name FROM seeks JOIN players ON players.id = player
            WHERE typeof(channel_id + seeks.guild_id) = 'integer' AND queued_at < 1e18 AND lapses_at < 1e18"""


class Seek(NamedTuple):
    """One person's wait for a game."""

    id: int
    person: Person
    place: Place
    """The channel in which they tapped Find."""
    sought: Sought
    queued_at: float
    lapses_at: float

    @property
    def subject(self) -> str:
        """What its private replies and its alert are listed under."""
        return f"seek:{self.id}"


def _seeks(found: Iterable[Row]) -> list[Seek]:
    """Turn rows into seeks, leaving out any that are damaged."""
    seeks = []
    for row in found:
        try:
            place = Place(row["guild_id"], row["channel_id"], str(row["locale"]))
            sought = Sought(GAMES[row["game"]].name, Pace(row["pace"]))
            person = Person(row["user_id"], row["name"])
            seeks.append(Seek(row["id"], person, place, sought, row["queued_at"], row["lapses_at"]))
        except (ValueError, KeyError):
            damage.note()
    return seeks


async def add(transaction: Transaction, seek: Seek) -> Seek:
    """Store a seek, and return it with its id. Seeking the same again keeps one's place, and extends the wait."""
    place = seek.place
    await people.remember(transaction, place.guild_id, [seek.person])
    [(seek_id,)] = await transaction.read(
        f"""INSERT INTO seeks (player, guild_id, channel_id, locale, game, pace, queued_at, lapses_at)
            VALUES ({PLAYER_ID}, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id,
            queued_at = min(queued_at, excluded.queued_at), lapses_at = excluded.lapses_at RETURNING id""",
        (
            *(place.guild_id, seek.person.user_id, place.guild_id, place.channel_id, place.locale),
            *(*seek.sought, seek.queued_at, seek.lapses_at),
        ),
    )
    return seek._replace(id=seek_id)


async def already_found(
    db: Database | Transaction, guild_id: int, user_id: int, sought: Sought, now: float
) -> str | None:
    """Return the id of a match that the person already has in place of this seek.

    Nobody is found a fast or live game while they have one with other people, unless it has stalled. Daily games may
    be many, so there it is only a second tap that is turned away.
    """
    if sought.pace.is_quick:
        return (await in_quick_games(db, [user_id])).get(user_id)
    found = await db.read(
        f"""SELECT match_id FROM players CROSS JOIN seats ON player = players.id AND live = 1
            CROSS JOIN matches ON matches.id = match_id
            WHERE user_id = :user AND found AND matches.guild_id = :guild AND game = :game
            AND :pace IN (pace, 'any')
            AND (status = 'open' AND cutoff IS NOT NULL OR thread_wait IS NOT NULL
                 OR NOT moved AND active_at > :now - {DOUBLE_TAP_SECONDS})""",
        {"guild": guild_id, "user": user_id, "now": now, **sought._asdict()},
    )
    return next((row[0] for row in found), None)


async def by_id(db: Database, seek_id: int) -> Seek | None:
    return next(iter(_seeks(await db.read(f"{_SEEKS} AND seeks.id = ?", (seek_id,)))), None)


async def of_person(db: Database | Transaction, user_id: int) -> list[Seek]:
    return _seeks(await db.read(f"{_SEEKS} AND user_id = ?", (user_id,)))


async def queue(db: Database, guild_id: int, now: float) -> list[Seek]:
    """Return the server's seeks, the longest waiting first."""
    sql = f"{_SEEKS} AND seeks.guild_id = ? AND +lapses_at > ? ORDER BY queued_at, seeks.id LIMIT {MAX_ROWS}"
    return _seeks(await db.read(sql, (guild_id, now)))


async def every_seek(db: Database) -> list[Row]:
    """Return the server and the id of every seek, the longest waiting first."""
    return await db.read_if_intact("SELECT guild_id, id FROM seeks ORDER BY queued_at, id")


async def counts(db: Database, guild_id: int) -> list[Row]:
    """Return each game, with how many people seek it."""
    return await db.read("SELECT game, count(DISTINCT player) FROM seeks WHERE guild_id = ? GROUP BY game", (guild_id,))


async def delete(transaction: Transaction, seeks: Sequence[Seek]) -> bool:
    """Delete the seeks, and list their alerts for deletion. Return whether all the seeks were still there."""
    for seek in seeks:
        await expiring_messages.end_subject(transaction, seek.subject)
    sql = f"DELETE FROM seeks WHERE id IN ({', '.join('?' * len(seeks))}) RETURNING id"
    return len(await transaction.write(sql, [seek.id for seek in seeks])) == len(seeks)


async def next_to_lapse(db: Database) -> list[Seek]:
    return _seeks(await db.read(f"{_SEEKS} ORDER BY lapses_at LIMIT {MAX_ROWS}"))


async def count_playing(db: Database, guild_id: int) -> int:
    sql = """SELECT count(DISTINCT player) FROM matches INDEXED BY live_matches
             CROSS JOIN seats INDEXED BY live_seats ON match_id = id
             WHERE guild_id = ? AND ended_at IS NULL AND place_kind = 'channel' AND status = 'playing' AND live = 1"""
    return int((await db.read(sql, (guild_id,)))[0][0])


async def set_alert(db: Database, guild_id: int, person: Person, game: str, wanted: bool) -> None:
    async with db.transaction() as transaction:
        if wanted:
            await people.remember(transaction, guild_id, [person])
            sql = f"INSERT OR IGNORE INTO alerts VALUES ({PLAYER_ID}, ?, ?)"
        else:
            sql = f"DELETE FROM alerts WHERE player = {PLAYER_ID} AND game = ? AND guild_id = ?"
        await transaction.write(sql, (guild_id, person.user_id, game, guild_id))


async def alerts_of(db: Database, user_id: int) -> list[tuple[str, int]]:
    """Return the game and the server of each of the person's alerts."""
    sql = "SELECT game, alerts.guild_id FROM alerts JOIN players ON players.id = player WHERE user_id = ?"
    return [(game, guild_id) for game, guild_id in await db.read(sql, (user_id,)) if game in GAMES]


async def who_may_be_alerted(db: Database, guild_id: int, game: str, now: float) -> list[int]:
    """Return those with this alert who are within their limits on all servers, the least recently pinged first."""
    found = await db.read(
        f"""SELECT here.user_id FROM alerts JOIN players AS here ON here.id = alerts.player AND NOT here.absent
            JOIN players AS anywhere ON anywhere.user_id = here.user_id
            LEFT JOIN alert_pings ON alert_pings.player = anywhere.id AND sent_at > :now - {DAY}
            WHERE alerts.guild_id = :guild AND game = :game GROUP BY here.user_id
            HAVING count(sent_at) < {ALERTS_A_DAY} AND coalesce(max(sent_at), 0) <= :now - {HOUR}
            ORDER BY max(sent_at) LIMIT {MAX_ROWS}""",
        {"guild": guild_id, "game": game, "now": now},
    )
    return [row[0] for row in found]


async def note_alerted(db: Database, guild_id: int, user_ids: Sequence[int], now: float) -> None:
    """Record a ping for each of these users, and forget their pings that are over a day old."""
    values = [(guild_id, user_id, now) for user_id in user_ids]
    async with db.transaction() as transaction:
        await transaction.write_many(
            f"DELETE FROM alert_pings WHERE player = {PLAYER_ID} AND sent_at <= ? - {DAY}", values
        )
        await transaction.write_many(
            "INSERT OR IGNORE INTO alert_pings SELECT id, ?3 FROM players WHERE guild_id = ?1 AND user_id = ?2", values
        )

"""The queries for events. Whatever is read is checked here, and a damaged row is left out."""

from collections.abc import Sequence

from bot.features.events.event import Entrant, Event, Game, Kind, Outcome, Plan, State
from bot.features.events.typed_times import MOST_DAYS_AHEAD
from bot.matches.model.values import Person, Place
from bot.matches.results.counting import TURNS_TO_COUNT
from bot.matches.results.ratings import STARTING_MU
from bot.runtime.time import DAY
from bot.store import damage, people, sanctions
from bot.store.database import Database, Row, Transaction
from bot.store.people import PLAYER_ID
from bot.store.personal import THEIR_PLAYERS
from rules_engine import GAMES

_PEOPLES_TABLES = ("event_entrants", "event_organisers", "event_cancellers", "event_removals")
_NAMED = "user_id, CAST(players.name AS TEXT) AS called_name"
# Text and BLOBs compare above every number.
_EVENT = f"""SELECT events.*, {_NAMED} FROM events LEFT JOIN event_organisers ON event_id = events.id
    LEFT JOIN players ON players.id = player WHERE events.id = ?
    AND typeof(events.guild_id) = 'integer' AND typeof(channel_id) = 'integer'
    AND max(planned_at, lasts, starts_at, tended_at, coalesce(ends_at, 0), coalesce(ended_at, 0), coalesce(held_at, 0),
        coalesce(series_at, 0), misses, moves_untold) < 1e11"""
_ENTRANTS = f"""SELECT event_entrants.*, {_NAMED} FROM event_entrants JOIN players ON players.id = player
    WHERE event_id = ? AND state IN ('in', 'paused', 'left') AND max(changed_at, group_number) < 1e11
    ORDER BY event_entrants.id"""
_OF_SEATS = ", ".join(
    f"(SELECT {column} FROM seats WHERE seats.match_id = matches.id AND seat = {seat}) AS {column}_{seat}"
    for column in ("place", "moved", "present")
    for seat in (0, 1)
)
_CANCELLER = f"SELECT {_NAMED} FROM event_cancellers JOIN players ON players.id = player WHERE event_id = ?"
_GAMES = f"""SELECT event_games.*, created_at, ended_at, status, ending, channel_id, thread_wait, message_id, deadline,
        closes_at, {_OF_SEATS},
        (SELECT min(turns) < {TURNS_TO_COUNT} FROM seats WHERE seats.match_id = matches.id) AS is_short
    FROM event_games JOIN matches ON matches.id = match_id WHERE event_id = ?
    AND max(created_at, coalesce(ended_at, 0), group_number, first_entrant, second_entrant) < 1e11
    ORDER BY matches.rowid"""


async def read(db: Database | Transaction, event_id: int) -> Event | None:
    """Return an event with its entrants and games, or None if it does not exist or is damaged."""
    for row in await db.read(_EVENT, (event_id,)):
        entrants = tuple(map(_entrant, await db.read(_ENTRANTS, (event_id,))))
        games = tuple(map(_game, await db.read(_GAMES, (event_id,))))
        cancellers = await db.read(_CANCELLER, (event_id,)) if row["outcome"] == Outcome.CANCELLED else []
        canceller = Person(*cancellers[0]) if cancellers else None
        try:
            return _event(row)._replace(entrants=entrants, games=games, canceller=canceller)
        except (ValueError, KeyError):
            damage.note()
    return None


def _event(row: Row) -> Event:
    game = GAMES[row["game"]].name
    planned = {name: row[name] for name in ("planned_at", "lasts", "zone", "series_at", "misses")}
    return Event(
        id=row["id"],
        place=Place(row["guild_id"], row["channel_id"], str(row["locale"])),
        plan=Plan(Kind(row["kind"]), game, str(row["name"]), bool(row["repeats"]), **planned),
        outcome=Outcome(row["outcome"]) if row["outcome"] else None,
        organiser=Person(row["user_id"], row["called_name"]) if row["user_id"] else None,
        announced=bool(row["announced"]),
        **{name: row[name] for name in ("starts_at", "ends_at", "ended_at", "tended_at", "held_at")},
        **{name: row[name] for name in ("message_id", "drawn", "moves_untold", "reminded")},
    )


def _entrant(row: Row) -> Entrant:
    person = Person(row["user_id"], row["called_name"])
    return Entrant(row["id"], person, State(row["state"]), row["changed_at"], row["group_number"], bool(row["called"]))


def _game(row: Row) -> Game:
    return Game(
        match_id=row["match_id"],
        entrants=(row["first_entrant"], row["second_entrant"]),
        group=row["group_number"],
        places=(row["place_0"], row["place_1"]) if row["status"] == "finished" else None,
        moved=(bool(row["moved_0"]), bool(row["moved_1"])),
        present=(bool(row["present_0"]), bool(row["present_1"])),
        is_short=bool(row["is_short"]),
        timed_out=row["ending"] == "timed_out",
        has_table=row["message_id"] is not None,
        has_deadline=row["deadline"] is not None,
        **{name: row[name] for name in ("created_at", "ended_at", "channel_id", "thread_wait", "closes_at")},
    )


async def id_of_match(db: Database | Transaction, match_id: str) -> int | None:
    found = await db.read("SELECT event_id FROM event_games WHERE match_id = ?", (match_id,))
    return found[0][0] if found else None


async def unsettled(db: Database, guild_id: int | None = None) -> list[int]:
    """Return the ids of the events for which something is left to do, on one server or on all."""
    sql = "SELECT id FROM events WHERE NOT settled"
    found = await (db.read(f"{sql} AND guild_id = ?", (guild_id,)) if guild_id else db.read_if_intact(sql))
    return [row[0] for row in found]


async def close_all(db: Database, guild_id: int, now: float) -> None:
    """End all the events of a server that has removed the bot. Nobody there can be notified."""
    sql = """UPDATE events SET outcome = coalesce(outcome, ?), ended_at = coalesce(ended_at, ?), announced = 1,
             settled = 1 WHERE NOT settled AND guild_id = ?"""
    await db.write(sql, (Outcome.GONE, now, guild_id))


async def count_live(transaction: Transaction, guild_id: int) -> int:
    """Count the server's events that have not ended. A damaged one does not count, since nobody can cancel it."""
    sql = "SELECT id FROM events WHERE NOT settled AND guild_id = ? AND outcome IS NULL"
    return len([row for row in await transaction.read(sql, (guild_id,)) if await read(transaction, row[0])])


async def add(transaction: Transaction, place: Place, plan: Plan, organiser: Person | None) -> Event:
    [(event_id,)] = await transaction.read(
        f"""INSERT INTO events (guild_id, channel_id, locale, {", ".join(Plan._fields)}, starts_at)
            VALUES (?, ?, ?, {", ".join("?" for _ in plan)}, ?) RETURNING id""",
        (place.guild_id, place.channel_id, place.locale, *plan, plan.planned_at),
    )
    if organiser:
        await people.remember(transaction, place.guild_id, [organiser])
        sql = f"INSERT INTO event_organisers VALUES (?, {PLAYER_ID})"
        await transaction.write(sql, (event_id, place.guild_id, organiser.user_id))
    return Event(event_id, place, plan, plan.planned_at, organiser=organiser)


async def update(db: Database | Transaction, event_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    await db.write(f"UPDATE events SET {assignments} WHERE id = ?", (*columns.values(), event_id))


async def note_canceller(transaction: Transaction, event: Event, person: Person) -> None:
    await people.remember(transaction, event.place.guild_id, [person])
    sql = f"INSERT OR REPLACE INTO event_cancellers VALUES (?, {PLAYER_ID})"
    await transaction.write(sql, (event.id, event.place.guild_id, person.user_id))


async def forget_organiser(db: Database, event_id: int, user_id: int) -> None:
    """Remove the event's organiser, if it is this person."""
    sql = "DELETE FROM event_organisers WHERE event_id = ? AND player IN (SELECT id FROM players WHERE user_id = ?)"
    await db.write(sql, (event_id, user_id))


async def enter(transaction: Transaction, event: Event, person: Person, now: float) -> None:
    await people.remember(transaction, event.place.guild_id, [person])
    await transaction.write(
        f"""INSERT INTO event_entrants (event_id, player, state, changed_at) VALUES (?, {PLAYER_ID}, 'in', ?)
            ON CONFLICT DO UPDATE SET state = 'in', changed_at = excluded.changed_at""",
        (event.id, event.place.guild_id, person.user_id, now),
    )


async def take_out(transaction: Transaction, event: Event, entrant_id: int, now: float) -> None:
    """Mark an entrant as having left. Before the start, delete their row instead."""
    if event.has_started:
        sql = "UPDATE event_entrants SET state = 'left', changed_at = ? WHERE id = ? AND state != 'left'"
        await transaction.write(sql, (now, entrant_id))
    else:
        await transaction.write("DELETE FROM event_entrants WHERE id = ?", (entrant_id,))


async def note_removal(transaction: Transaction, event: Event, user_id: int) -> None:
    sql = f"INSERT OR IGNORE INTO event_removals VALUES (?, {PLAYER_ID})"
    await transaction.write(sql, (event.id, event.place.guild_id, user_id))


async def was_removed(transaction: Transaction, event: Event, user_id: int) -> bool:
    sql = f"SELECT 1 FROM event_removals WHERE event_id = ? AND player = {PLAYER_ID}"
    found = await transaction.read(sql, (event.id, event.place.guild_id, user_id))
    return bool(found) or await sanctions.has_removal(transaction, f"event {event.id}", user_id)


async def note_moves_told(db: Database, event: Event) -> None:
    """Count off the moves that `event` was read with. One that has been made since is still to be told."""
    await db.write("UPDATE events SET moves_untold = moves_untold - ? WHERE id = ?", (event.moves_untold, event.id))


async def joined_by(db: Database, user_id: int, limit: int) -> list[int]:
    """Return the ids of the unfinished events that the person is in, on any server, the earliest first."""
    sql = """SELECT event_id FROM players CROSS JOIN event_entrants ON player = players.id AND state != 'left'
             CROSS JOIN events ON events.id = event_id AND outcome IS NULL
             WHERE user_id = ? ORDER BY starts_at LIMIT ?"""
    return [row[0] for row in await db.read(sql, (user_id, limit))]


async def pause(transaction: Transaction, match_id: str, seats: Sequence[int], now: float) -> None:
    await transaction.write_many(
        """UPDATE event_entrants SET state = 'paused', changed_at = ? WHERE state = 'in'
           AND id = (SELECT iif(?, second_entrant, first_entrant) FROM event_games WHERE match_id = ?)""",
        [(now, seat, match_id) for seat in seats],
    )


async def by_rating(transaction: Transaction, event: Event) -> list[int]:
    """Return the entrants' ids, the highest rated first."""
    sql = """SELECT id FROM event_entrants LEFT JOIN ratings ON ratings.player = event_entrants.player AND game = ?
             WHERE event_id = ? ORDER BY coalesce(mu, ?) DESC, id"""
    return [row[0] for row in await transaction.read(sql, (event.plan.game, event.id, STARTING_MU))]


async def set_groups(transaction: Transaction, groups: Sequence[Sequence[int]]) -> None:
    values = [(number, entrant_id) for number, group in enumerate(groups, 1) for entrant_id in group]
    await transaction.write_many("UPDATE event_entrants SET group_number = ? WHERE id = ?", values)


async def note_pinged(db: Database, event_id: int, group: int) -> None:
    await db.write("UPDATE event_entrants SET called = 1 WHERE event_id = ? AND group_number = ?", (event_id, group))


async def add_game(transaction: Transaction, match_id: str, first: Entrant, second: Entrant) -> bool:
    """Record a match as a game of the event. Return False if the event has ended or an entrant's state has changed."""
    added = await transaction.read(
        """INSERT INTO event_games SELECT ?, events.id, one.group_number, one.id, other.id
           FROM event_entrants AS one, event_entrants AS other, events ON events.id = one.event_id AND outcome IS NULL
           WHERE one.id = ? AND one.state = ? AND other.id = ? AND other.state = ? RETURNING match_id""",
        (match_id, first.id, first.state, second.id, second.state),
    )
    return bool(added)


async def of_person(db: Database | Transaction, user_id: int) -> list[int]:
    """Return the ids of the events that the person has organised, cancelled, or ever been in, on any server."""
    theirs = "player IN (SELECT id FROM players WHERE user_id = ?1)"
    sql = " UNION ".join(f"SELECT event_id FROM {table} WHERE {theirs}" for table in _PEOPLES_TABLES)
    return [row[0] for row in await db.read(sql, (user_id,))]


async def last_played(db: Database, guild_id: int, user_id: int, limit: int) -> list[int]:
    """Return the ids of the latest events on this server that the person entered and that ended with a podium."""
    sql = f"""SELECT event_id FROM event_entrants CROSS JOIN events ON events.id = event_id
              WHERE player = {PLAYER_ID} AND outcome IN (?, ?) ORDER BY event_entrants.id DESC LIMIT ?"""
    return [row[0] for row in await db.read(sql, (guild_id, user_id, Outcome.PLAYED, Outcome.DESERTED, limit))]


async def erase(transaction: Transaction, user_id: int) -> list[int]:
    """Remove the person from every event. Return the ids of those events, whose messages need redrawing."""
    event_ids = await of_person(transaction, user_id)
    removals = f"""SELECT id, planned_at FROM event_removals JOIN events ON id = event_id
                   WHERE player IN {THEIR_PLAYERS} AND ended_at IS NULL AND planned_at < 1e18"""
    for event_id, planned_at in await transaction.read(removals, {"user": user_id}):
        moved_to_the_latest = planned_at + MOST_DAYS_AHEAD * DAY
        await sanctions.keep_removal(transaction, f"event {event_id}", user_id, moved_to_the_latest)
    for table in _PEOPLES_TABLES:
        sql = f"DELETE FROM {table} WHERE player IN (SELECT id FROM players WHERE user_id = ?)"
        await transaction.write(sql, (user_id,))
    await transaction.write_many("UPDATE events SET settled = 0 WHERE id = ?", [(each,) for each in event_ids])
    return event_ids

"""Making salvaged rows agree with each other, when some of those that they refer to are lost."""

import sqlite3
from dataclasses import dataclass, field

import rules_engine
from bot.hosting.rescue.salvage import Salvage, insert
from bot.hosting.rescue.sqlite_file import Value
from bot.matches.model.match import Match
from bot.store.database import Database
from bot.store.personal import PERSONAL_TABLES

_REBUILT_COMPUTER_LEVEL = "normal"
_NEWCOMER_SIGMA = 25 / 3
"""The rating model's uncertainty about someone who has not played."""


@dataclass
class Losses:
    """What a rescue could not save, or saved only in part. The sets hold the ids of matches."""

    matches: set[str] = field(default_factory=set)
    """The matches that were lost altogether."""
    logs: set[str] = field(default_factory=set)
    """The matches that were saved without their earlier moves."""
    seats: set[str] = field(default_factory=set)
    """The matches that were saved with rebuilt seats."""
    closed: set[str] = field(default_factory=set)
    """The matches that were saved but closed, since nobody knows who was playing them."""
    names: int = 0
    """How many players were saved without their name."""
    tables: list[str] = field(default_factory=list)
    """The tables that were damaged, and those whose rows belonged to something lost that is not a match."""


def mend(salvage: Salvage) -> Losses:
    """Rebuild from the indexes what can be rebuilt, and delete the rows that belong to nothing."""
    connection = salvage.target
    losses = Losses(tables=salvage.damaged_tables)
    losses.matches = _lost_matches(salvage)
    if "players" in losses.tables:
        losses.names = _rebuild_players(salvage)
    if "seats" in losses.tables and salvage.has_whole_indexes("seats"):
        _rebuild_seats(salvage, losses)
    if "ratings" in losses.tables:
        _rebuild_ratings(salvage)
    losses.tables += sorted(_delete_orphans(connection).difference(losses.tables))
    losses.closed = _forget_unknown_players(connection)
    return losses


def _lost_matches(salvage: Salvage) -> set[str]:
    """Return the ids of the matches that an index or a seat refers to, but that have no row."""
    connection = salvage.target
    referenced = {match_id for (match_id,) in connection.execute("SELECT DISTINCT match_id FROM seats")}
    if "matches" in salvage.damaged:
        referenced.update(row["id"] for row in salvage.indexed_rows("matches") if "id" in row)
    referenced.difference_update(match_id for (match_id,) in connection.execute("SELECT id FROM matches"))
    return set(map(str, referenced))


def _rebuild_players(salvage: Salvage) -> int:
    """Rebuild lost players from their index, which has no names. Return how many were rebuilt."""
    rebuilt = 0
    for row in salvage.indexed_rows("players"):
        if not {"user_id", "guild_id"} <= row.keys():
            continue
        placeholder = f"Player {row['rowid']!r}"
        if _insert_partial(salvage.target, "players", {"name": placeholder, **row}):
            rebuilt += 1
    return rebuilt


def _rebuild_ratings(salvage: Salvage) -> None:
    """Rebuild lost ratings from the leaderboard's index, which lacks `sigma`. Their games are counted from seats."""
    rated_games = """SELECT count(*) FROM seats JOIN matches ON matches.id = match_id
                     WHERE player = :player AND game = :game AND rating IS NOT NULL"""
    for row in salvage.indexed_rows("ratings"):
        if {"guild_id", "mu"} <= row.keys():
            [(games,)] = salvage.target.execute(rated_games, row)
            _insert_partial(salvage.target, "ratings", {"sigma": _NEWCOMER_SIGMA, "games": max(games, 1), **row})


def _rebuild_seats(salvage: Salvage, losses: Losses) -> None:
    """Rebuild lost seats. An index says where each person sat, and the position says how many seats there were."""
    connection = salvage.target
    people: dict[Value, dict[Value, Value]] = {}
    for row in salvage.indexed_rows("seats"):
        if row.get("player") is not None:
            people.setdefault(row["match_id"], {})[row["seat"]] = row["player"]
    for match_id, position in connection.execute("SELECT id, position FROM matches").fetchall():
        seated = people.get(match_id, {})
        saved = {seat for (seat,) in connection.execute("SELECT seat FROM seats WHERE match_id = ?", (match_id,))}
        try:
            state = rules_engine.parse(str(position))
        except ValueError:
            # A lobby. Nothing else says who had accepted, and an invitation must not turn into a yes.
            if seated.keys() - saved or saved != set(range(len(saved))):
                connection.execute("DELETE FROM seats WHERE match_id = ?", (match_id,))
            continue
        for seat in set(range(state.seats)) - saved:
            _rebuild_seat(connection, match_id, state, seat, seated.get(seat))
            losses.seats.add(match_id)


def _rebuild_seat(
    connection: sqlite3.Connection, match_id: str, state: rules_engine.State, seat: int, player: Value
) -> None:
    """Rebuild one seat: a computer's, if it has no player. The log says who left, and the position who won."""
    status, ending = connection.execute("SELECT status, ending FROM matches WHERE id = ?", (match_id,)).fetchone()
    log = connection.execute("SELECT seat, kind FROM log WHERE match_id = ? ORDER BY revision", (match_id,)).fetchall()
    leavers = [who for who, kind in log if kind == "leave"]
    has_left = seat in leavers

    def rank(who: int) -> tuple[bool, float]:
        if who in leavers:
            return False, leavers.index(who)
        return True, 0 if ending == "agreed" else state.scores[who]

    ahead = [other for other in range(state.seats) if rank(other) > rank(seat)]
    row: dict[str, Value] = {
        "match_id": match_id,
        "seat": seat,
        "player": player,
        "live": status == "playing" and not has_left,
        "computer": _REBUILT_COMPUTER_LEVEL if player is None or (has_left and status == "playing") else None,
        "departure": leavers.index(seat) + 1 if has_left else 0,
        "moved": (seat, "move") in log,
        "offered": -1,
        "place": len(ahead) + 1 if status == "finished" else None,
    }
    _insert_partial(connection, "seats", row)


def _insert_partial(connection: sqlite3.Connection, table: str, row: dict[str, Value]) -> bool:
    """Insert a row of which only some columns are known. The others get their default, or else 0 or ''."""
    sql = 'SELECT name, type FROM pragma_table_info(?) WHERE "notnull" AND dflt_value IS NULL'
    blanks: dict[str, Value] = {name: "" if kind == "TEXT" else 0 for name, kind in connection.execute(sql, (table,))}
    return insert(connection, table, blanks | row)


def _delete_orphans(connection: sqlite3.Connection) -> set[str]:
    """Delete the rows whose foreign key leads nowhere, such as the entrants of a lost event.

    Return the tables that lost some. A lost match is reported by its id, so its rows do not count.
    """
    keys = connection.execute(
        """SELECT child.name, link."from", link."table", coalesce(link."to", parent.name)
           FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS link,
                pragma_table_info(link."table") AS parent
           WHERE child.type = 'table' AND parent.pk = 1"""
    )
    tables = set()
    for child, column, parent, key in keys.fetchall():
        deleted = connection.execute(f'DELETE FROM "{child}" WHERE "{column}" NOT IN (SELECT "{key}" FROM "{parent}")')
        if deleted.rowcount and parent != "matches":
            tables.add(child)
    return tables


def _forget_unknown_players(connection: sqlite3.Connection) -> set[str]:
    """Treat a player of whom nothing is left as erased. Return the live matches that cannot go on without them."""
    unknown = "player NOT IN (SELECT id FROM players) AND player IS NOT NULL"
    stranded = {match_id for (match_id,) in connection.execute(f"SELECT match_id FROM seats WHERE live AND {unknown}")}
    # A tally names a rival by number, so a number that was ever given out must not go to a newcomer.
    [(highest,)] = connection.execute(
        """SELECT max(number) FROM (SELECT id AS number FROM players UNION ALL SELECT CAST(against AS INT) FROM tallies
           UNION ALL SELECT seq FROM sqlite_sequence WHERE name = 'players')"""
    )
    connection.execute("DELETE FROM sqlite_sequence WHERE name = 'players'")
    connection.execute("INSERT INTO sqlite_sequence VALUES ('players', ?)", (highest or 0,))
    connection.execute(f"UPDATE seats SET player = NULL, rating = NULL, rating_change = NULL WHERE {unknown}")
    for table, owner in connection.execute(PERSONAL_TABLES).fetchall():
        connection.execute(f'DELETE FROM "{table}" WHERE "{owner}" NOT IN (SELECT id FROM players)')
    return stranded


async def restart_log(db: Database, match: Match) -> None:
    """Replace a match's start and log with the last round of moves, which its row holds.

    A revision counts log rows and never goes down, so rows of the kind `lost`, which mean nothing, make up the number.
    """
    start = str(match.progress.anchor) if match.progress else None
    plies = match.progress.plies if match.progress else []
    async with db.transaction() as transaction:
        sql = "SELECT seat, kind, entry FROM log WHERE match_id = ? AND kind = 'leave' ORDER BY revision"
        entries = [tuple(row) for row in await transaction.read(sql, (match.id,))]
        entries += [(ply.before.turn, "move", ply.move) for ply in plies]
        padding = [(0, "lost", "") for _ in range(match.revision - len(entries))]
        numbered = [(match.id, number, *entry) for number, entry in enumerate(padding + entries, 1)]
        await transaction.write("DELETE FROM log WHERE match_id = ?", (match.id,))
        await transaction.write_many(
            "INSERT INTO log (match_id, revision, seat, kind, entry) VALUES (?, ?, ?, ?, ?)", numbered
        )
        await transaction.write(
            "UPDATE matches SET start = ?, revision = ? WHERE id = ?", (start, len(numbered), match.id)
        )


async def delete_match(db: Database, match_id: str) -> None:
    """Delete a match that could not be repaired."""
    await db.write("DELETE FROM matches WHERE id = ?", (match_id,))

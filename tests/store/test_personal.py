"""Whatever is stored about a person can be found from the schema."""

import re
import sqlite3
from contextlib import closing

from bot.hosting.rescue import shapes
from bot.store import personal
from bot.store.migrations import MIGRATIONS

SCHEMA = shapes.schemas()[max(shapes.schemas())]
TABLES = {name: {column.name for column in shape.columns} for name, shape in SCHEMA.items() if shape.is_table}
SHARED_TABLES = {"matches", "seats", "log"}
IMPERSONAL_TABLES = {
    *("servers", "daily_posts", "play_panels", "threads", "bars", "litter", "facts", "sqlite_sequence"),
    *("events", "event_games", "kept_sanctions", "expiring_messages"),
}
NOT_ABOUT_THE_PERSON = {
    *("rematch_id", "start", "position", "recent", "revision", "version", "turn_began", "match_id", "player", "live"),
    *("active_at", "deadline", "reminders", "overdue", "extended", "wake_at", "think_at"),
    *("offer", "offer_seat", "offer_votes", "offered", "note", "note_seat", "wants_rematch", "wish_ends"),
    *("notice", "notice_for", "notice_no", "message_id", "shown", "ping_id", "ping_no", "ping_table_id"),
    *("banks", "runner", "paused_at", "cutoff", "thread_wait", "used", "closes_at", "table_number"),
    *("computer", "invited", "moved", "present", "finished_at", "viewed", "live_until", "is_new", "away_until"),
}


def test_every_table_is_a_persons_or_known_not_to_be():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join(MIGRATIONS))
        owned = {table for table, _ in connection.execute(personal.PERSONAL_TABLES)}
    assert owned == set(TABLES) - {"players"} - SHARED_TABLES - IMPERSONAL_TABLES


def test_only_the_players_table_holds_a_users_id():
    assert [name for name, columns in TABLES.items() if any("user" in column for column in columns)] == ["players"]


def test_every_column_of_a_match_is_exported_or_known_to_be_working_state():
    exported = set(re.findall(r"\w+", personal.MATCH_COLUMNS))
    assert (TABLES["matches"] | TABLES["seats"]) - exported == NOT_ABOUT_THE_PERSON

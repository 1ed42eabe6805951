"""The list of what is stored about a person is the whole schema."""

import re

import pytest

from bot.store import personal, shapes
from bot.store.servers import PLAYER_COLUMNS

SCHEMA = shapes.schemas()[max(shapes.schemas())]
TABLES = {name: {column.name for column in shape.columns} for name, shape in SCHEMA.items() if shape.is_table}
NOT_ABOUT_THE_PERSON = {
    *("rematch_id", "start", "position", "recent", "revision", "version", "turn_began", "match_id", "player", "live"),
    *("active_at", "deadline", "reminders", "overdue", "extended", "wake_at", "think_at"),
    *("offer", "offer_seat", "offer_votes", "offered", "note", "note_seat", "wants_rematch", "wish_ends"),
    *("notice", "notice_for", "notice_no", "message_id", "shown", "ping_id", "ping_no", "ping_table_id"),
    *("computer", "invited", "moved"),
}


def named_in(sql):
    return set(re.findall(r"\w+", sql))


def test_every_table_is_on_the_list():
    listed = {each.table for each in personal.RECORDS} | {*personal.SHARED_TABLES, *personal.IMPERSONAL_TABLES}
    assert listed == set(TABLES)


def test_every_column_that_names_a_player_is_on_the_list():
    naming = {(table, column) for table, columns in TABLES.items() for column in columns & set(PLAYER_COLUMNS)}
    assert naming - {(each.table, each.owner) for each in personal.RECORDS} == {("seats", "player")}


@pytest.mark.parametrize("records", personal.RECORDS, ids=lambda each: each.name)
def test_every_column_of_a_persons_records_is_exported(records):
    assert TABLES[records.table] - named_in(records.columns) <= {*PLAYER_COLUMNS, "id", "user_id"}


def test_every_column_of_a_match_is_exported_or_known_to_be_working_state():
    assert (TABLES["matches"] | TABLES["seats"]) - named_in(personal.MATCH_COLUMNS) == NOT_ABOUT_THE_PERSON

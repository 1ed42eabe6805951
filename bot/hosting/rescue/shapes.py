"""What the records of each table and index look like, in each version of the schema.

It is all learned from SQLite, by running the migrations on an empty database, so a new migration needs nothing here.
"""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from bot.hosting.rescue.sqlite_file import Record, Value
from bot.store import migrations

_TYPES: dict[str, tuple[type, ...]] = {"INTEGER": (int,), "REAL": (int, float), "TEXT": (str,), "BLOB": (bytes,)}
"""What a column of each declared type holds. SQLite stores a REAL that is a whole number as an integer."""


class Column(NamedTuple):
    name: str | None
    """Its name, or None for an expression in an index."""
    type: str = ""
    required: bool = False

    def accepts(self, value: Value) -> bool:
        if value is None:
            return not self.required
        return isinstance(value, _TYPES.get(self.type, object))


class Shape(NamedTuple):
    """The layout of the records of a table or an index."""

    name: str
    table: str
    """Its own name, or that of the table that it indexes."""
    sql: str | None
    has_rowid: bool
    columns: list[Column]
    """The columns, in the order in which they are stored."""
    widths: set[int]
    """How many values a record can have. One written before a column was added lacks that column."""

    @property
    def is_table(self) -> bool:
        return self.name == self.table

    def fits(self, record: Record) -> bool:
        if self.has_rowid != (record.rowid is not None) or len(record.values) not in self.widths:
            return False
        return all(map(Column.accepts, self.columns, record.values))

    def row(self, record: Record) -> dict[str, Value]:
        """Return a record's values, by the name of their column."""
        return {column.name: value for column, value in zip(self.columns, record.values, strict=False) if column.name}


Schema = dict[str, Shape]


def schemas() -> dict[int, Schema]:
    """Return the schema of each version."""
    found: dict[int, Schema] = {}
    with closing(sqlite3.connect(":memory:")) as connection:
        for version, script in enumerate(migrations.MIGRATIONS, 1):
            connection.executescript(script)
            found[version] = _schema(connection, found.get(version - 1, {}))
    return found


def _schema(connection: sqlite3.Connection, earlier: Schema) -> Schema:
    schema = {}
    for name, table, sql in connection.execute("SELECT name, tbl_name, sql FROM sqlite_master WHERE rootpage"):
        declared = connection.execute('SELECT name, type, "notnull" FROM pragma_table_info(?)', (table,))
        columns = [Column(column, kind.upper(), bool(required)) for column, kind, required in declared]
        # Only an index or a table WITHOUT ROWID has an order of its own.
        order = connection.execute("SELECT cid FROM pragma_index_xinfo(?)", (name,)).fetchall()
        if order:
            by_number = {-2: Column(None), -1: Column("rowid", "INTEGER", True), **dict(enumerate(columns))}
            columns = [by_number[number] for (number,) in order]
        widths = {len(columns)}
        if name == table and name in earlier:
            widths |= earlier[name].widths
        schema[name] = Shape(name, table, sql, not order, columns, widths)
    return schema

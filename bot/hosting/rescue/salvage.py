"""Copying every row that is still in a damaged file into a new database.

Each table is first read from its root page down. Below a lost page there may be whole ones that nothing points to any
more. These strays are given to a table that lacks pages, by the shape of their records.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.hosting.rescue.shapes import Column, Schema, Shape, schemas
from bot.hosting.rescue.sqlite_file import Pages, Record, Value
from bot.store import migrations

_CATALOGUE = Shape(
    name="sqlite_master",
    table="sqlite_master",
    sql=None,
    has_rowid=True,
    columns=[
        Column("type", "TEXT", True),
        Column("name", "TEXT", True),
        Column("tbl_name", "TEXT", True),
        Column("rootpage", "INTEGER", True),
        Column("sql", "TEXT"),
    ],
    widths={5},
)
"""SQLite's own list of the tables and indexes. Its root is page 1."""


class NothingToSalvage(Exception):
    """No page of the file looks like a part of the bot's database."""


class Stray(NamedTuple):
    """Pages that belong together, but to no known table or index."""

    pages: list[int]
    sample: list[Record]


class Salvage:
    """Copies the rows of one damaged file into an empty database."""

    def __init__(self, pages: Pages, target: sqlite3.Connection) -> None:
        self._pages = pages
        self.target = target
        self._unclaimed = set(range(1, pages.count + 1)) - pages.free()
        self._trees: dict[str, list[int]] = {}
        """The pages found so far of each table and index."""
        self.damaged: set[str] = set()
        """The tables and indexes that have a damaged page or record."""
        self._catalogue = self._read_catalogue()
        self._version, self._schema = self._find_version()

    def copy(self) -> None:
        """Give the target the schema that the file had, and then its rows."""
        self._create_tables()
        for shape in self._schema.values():
            if shape.name in self._catalogue:
                self._claim(shape, self._pages.walk(int(self._catalogue[shape.name]["rootpage"] or 0)))
        incomplete = [
            shape for name, shape in self._schema.items() if name in self.damaged or name not in self._catalogue
        ]
        # The widest first, so that a table is there by the time that its indexes are compared with it.
        for stray in sorted(self._strays(), key=lambda stray: -len(stray.sample[0].values)):
            if owner := self._owner(stray, incomplete):
                if owner.has_rowid:
                    self.damaged.discard(owner.name)  # It lost a page above its leaves, and those hold no rows.
                self._claim(owner, stray.pages)

    @property
    def damaged_tables(self) -> list[str]:
        return sorted(name for name in self.damaged if self._schema[name].is_table)

    def indexed_rows(self, table: str) -> Iterator[dict[str, Value]]:
        """Yield the few columns of each row that a table's indexes hold, to rebuild rows that the table has lost."""
        for shape in self._schema.values():
            if shape.table == table and not shape.is_table:
                yield from map(shape.row, self._readable(self._trees.get(shape.name, ())))

    def has_whole_indexes(self, table: str) -> bool:
        indexes = [name for name, shape in self._schema.items() if shape.table == table and not shape.is_table]
        return not self.damaged.intersection(indexes)

    def _read_catalogue(self) -> dict[str, dict[str, Value]]:
        reached = self._pages.walk(1)
        if not all(map(self._pages.node, reached)):
            reached = sorted(self._unclaimed)  # Some of it may be anywhere.
        catalogue = {}
        for number in reached:
            for record in self._readable([number]):
                if _CATALOGUE.fits(record) and record.values[0] in ("table", "index"):
                    catalogue[str(record.values[1])] = _CATALOGUE.row(record)
                    self._unclaimed.discard(number)
        self._unclaimed.discard(1)
        return catalogue

    def _find_version(self) -> tuple[int, Schema]:
        """Return the schema version that the header gives or, if that is lost, the one most like the catalogue."""
        by_version = schemas()
        header = self._pages.header()
        if header and header.application_id == migrations.APPLICATION_ID and header.version in by_version:
            return header.version, by_version[header.version]

        def likeness(version: int) -> int:
            shapes = [shape for name, shape in by_version[version].items() if name in self._catalogue]
            return len([shape for shape in shapes if shape.sql == self._catalogue[shape.name]["sql"]])

        version = max(by_version, key=likeness)
        if header or not likeness(version) or self._catalogue.keys() - by_version[version].keys() - {"sqlite_stat1"}:
            raise NothingToSalvage
        return version, by_version[version]

    def _create_tables(self) -> None:
        for script in migrations.MIGRATIONS[: self._version]:
            self.target.executescript(script)
        self.target.execute(f"PRAGMA application_id = {migrations.APPLICATION_ID}")
        self.target.execute(f"PRAGMA user_version = {self._version}")

    def _claim(self, shape: Shape, numbers: list[int]) -> None:
        """Assign these pages to `shape`. A table's rows are copied, and SQLite makes its indexes afresh."""
        self._unclaimed.difference_update(numbers)
        self._trees.setdefault(shape.name, []).extend(numbers)
        for number in numbers:
            for record in self._pages.records(number):
                if record is None or (shape.is_table and not self._insert(shape, record)):
                    self.damaged.add(shape.name)

    def _insert(self, shape: Shape, record: Record) -> bool:
        """Copy a record into its table. Return False if the table refuses it."""
        if len(record.values) not in shape.widths:
            return False
        row = shape.row(record)
        if shape.name == "sqlite_sequence":  # Copying a table's rows may have begun its count already.
            self.target.execute("DELETE FROM sqlite_sequence WHERE name = :name", row)
        elif shape.has_rowid:
            row["rowid"] = record.rowid  # Named last, so it wins over an INTEGER PRIMARY KEY, which is stored as NULL.
        return insert(self.target, shape.name, row)

    def _readable(self, numbers: Iterable[int]) -> Iterator[Record]:
        for number in numbers:
            yield from filter(None, self._pages.records(number))

    def _strays(self) -> Iterator[Stray]:
        children = {number: node.children for number in self._unclaimed if (node := self._pages.node(number))}
        tops = set(children).difference(*children.values())
        for top in sorted(tops):
            numbers = self._pages.walk(top)
            if sample := list(self._readable(numbers[-3:])):
                yield Stray(numbers, sample)

    def _owner(self, stray: Stray, candidates: list[Shape]) -> Shape | None:
        """Return the candidate that most of the stray's records fit, or None rather than guess between several."""
        half = len(stray.sample) / 2
        fitting = [shape for shape in candidates if len(list(filter(shape.fits, stray.sample))) >= half]
        if len(fitting) == 1:
            return fitting[0]
        for shape in fitting:
            if not shape.is_table and self._table_has(shape, stray.sample[0]):
                return shape
        tables = [shape for shape in fitting if shape.is_table]
        if len(tables) == 1:
            return tables[0]
        self.damaged.update(shape.name for shape in tables)  # One of them goes without these rows.
        return None

    def _table_has(self, index: Shape, entry: Record) -> bool:
        """Return whether `entry` describes a row of the table that `index` is on."""
        row = index.row(entry)
        same = " AND ".join(f'"{name}" IS ?' for name in row)
        return bool(self.target.execute(f'SELECT 1 FROM "{index.table}" WHERE {same}', list(row.values())).fetchone())


def insert(connection: sqlite3.Connection, table: str, row: Mapping[str, Value]) -> bool:
    """Insert a row. Return False, with nothing written, if it is there already or breaks a constraint."""
    names = ", ".join(f'"{name}"' for name in row)
    blanks = ", ".join("?" for _ in row)
    try:
        connection.execute(f'INSERT INTO "{table}" ({names}) VALUES ({blanks})', list(row.values()))
    except sqlite3.IntegrityError:
        return False
    return True

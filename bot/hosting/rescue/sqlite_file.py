"""Reading a SQLite file page by page, for when SQLite itself will not: it gives up at the first damaged page.

The format is described at https://www.sqlite.org/fileformat2.html. In short, each table and each index is a tree of
numbered pages, and a row too long for its page goes on in a chain of overflow pages.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

Value = int | float | str | bytes | None

_MAGIC = b"SQLite format 3\0"
_FILE_HEADER_SIZE = 100
_USUAL_PAGE_SIZE = 4096
_PAGE_SIZES = (512, 1024, 2048, 4096, 8192, 16384, 32768, 65536)
_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_WAL_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}


class Header(NamedTuple):
    """What the first page says of the whole file."""

    application_id: int
    version: int
    first_free_page: int


class Record(NamedTuple):
    """A row of a table, or an entry of an index."""

    rowid: int | None
    """The row's id. None in an index, and in a table WITHOUT ROWID, which is stored as an index is."""
    values: list[Value]


class Node(NamedTuple):
    """One page of a tree."""

    kind: int
    data: bytes
    cells: tuple[int, ...]
    """Where each of its entries begins in `data`."""
    children: list[int]


class Pages:
    """The pages of a database as of its last commit, which may be in the write-ahead log (WAL)."""

    def __init__(self, file: BinaryIO, wal: BinaryIO | None) -> None:
        self._file = file
        self._wal = wal
        self._size = _page_size(file)
        self.count = -(-file.seek(0, 2) // self._size)  # Rounded up, in case the file was cut short.
        self._in_wal: dict[int, int] = {}
        """Where the WAL holds the latest copy of a page."""
        if wal:
            self._index_wal(wal)

    def _index_wal(self, wal: BinaryIO) -> None:
        """Find the WAL's pages as SQLite does: up to the last commit before the first frame that fails its checksum."""
        header = wal.read(32)
        order = _WAL_BYTE_ORDERS.get(_integer(header, 0))
        if len(header) < 32 or not order:
            return
        checksum = _checksum(header[:24], order, (0, 0))
        if checksum != struct.unpack(">2I", header[24:]):
            return
        self._size = _integer(header, 8)
        uncommitted = {}
        while len(frame := wal.read(24 + self._size)) == 24 + self._size:
            checksum = _checksum(frame[:8] + frame[24:], order, checksum)
            if frame[8:16] != header[16:24] or checksum != struct.unpack(">2I", frame[16:24]):
                return
            uncommitted[_integer(frame, 0)] = wal.tell() - self._size
            if count_after_commit := _integer(frame, 4):
                self.count = count_after_commit
                self._in_wal.update(uncommitted)
                uncommitted.clear()

    def read(self, number: int) -> bytes:
        """Return page `number`, counting from 1. What is missing or cannot be read from the disk comes as zeros."""
        with suppress(OSError):
            if self._wal and number in self._in_wal:
                self._wal.seek(self._in_wal[number])
                return self._wal.read(self._size)
            if 1 <= number <= self.count:
                self._file.seek((number - 1) * self._size)
                return self._file.read(self._size).ljust(self._size, b"\0")
        return bytes(self._size)

    def header(self) -> Header | None:
        """Return the file's header, or None if it is lost."""
        data = self.read(1)
        if not data.startswith(_MAGIC):
            return None
        return Header(application_id=_integer(data, 68), version=_integer(data, 60), first_free_page=_integer(data, 32))

    def free(self) -> set[int]:
        """Return the numbers of the pages that are not in use, and so may hold rows that were deleted."""
        found: set[int] = set()
        header = self.header()
        number = header.first_free_page if header else 0
        while number and number not in found:
            data = self.read(number)
            listed = min(_integer(data, 4), self._size // 4 - 2)
            found.update([number, *struct.unpack_from(f">{listed}I", data, 8)])
            number = _integer(data, 0)
        return found

    def node(self, number: int) -> Node | None:
        """Parse a page. Return None if it is damaged, or is not part of a tree."""
        data = self.read(number)
        start = _FILE_HEADER_SIZE if number == 1 else 0
        kind, cell_count = struct.unpack_from(">B2xH", data, start)
        is_branch = kind in (_INDEX_BRANCH, _TABLE_BRANCH)
        pointers = start + (12 if is_branch else 8)
        first_free_byte = pointers + 2 * cell_count
        if not (is_branch or kind in (_INDEX_LEAF, _TABLE_LEAF)) or first_free_byte > self._size:
            return None
        cells = struct.unpack_from(f">{cell_count}H", data, pointers)
        if not all(first_free_byte <= cell < self._size for cell in cells):
            return None
        children = [_integer(data, offset) for offset in (*cells, start + 8)] if is_branch else []
        return Node(kind, data, cells, children)

    def walk(self, root: int) -> list[int]:
        """Return the numbers of the pages that can be reached from `root`, damaged ones included."""
        reached = {root: None}
        waiting = [root]
        while waiting:
            if node := self.node(waiting.pop()):
                children = [child for child in node.children if child not in reached]
                reached.update(dict.fromkeys(children))
                waiting += children
        return list(reached)

    def records(self, number: int) -> list[Record | None]:
        """Return the records on a page, with None for one that cannot be read, or for all those of a damaged page."""
        node = self.node(number)
        if node is None:
            return [None]
        if node.kind == _TABLE_BRANCH:
            return []
        return [self._record(node, cell) for cell in node.cells]

    def _record(self, node: Node, offset: int) -> Record | None:
        try:
            if node.kind == _INDEX_BRANCH:
                offset += 4  # The number of its child.
            length, offset = _varint(node.data, offset)
            rowid = None
            if node.kind == _TABLE_LEAF:
                rowid, offset = _varint(node.data, offset)
            return Record(rowid, _values(self._payload(node, offset, length)))
        except (IndexError, ValueError, struct.error):
            return None

    def _payload(self, node: Node, offset: int, length: int) -> bytes:
        """Return a record's bytes, from its own page and then from its overflow pages."""
        if not 0 < length <= self.count * self._size:
            raise ValueError("no record has that length")
        here = self._bytes_on_own_page(node, length)
        payload = node.data[offset : offset + here]
        following = _integer(node.data, offset + here)
        while len(payload) < length:
            data = self.read(following)
            if not any(data):
                raise ValueError("an overflow page is lost")
            payload += data[4:]
            following = _integer(data, 0)
        return payload[:length]

    def _bytes_on_own_page(self, node: Node, length: int) -> int:
        """Return how much of a record comes before its overflow pages, by the file format's rule."""
        most = self._size - 35 if node.kind == _TABLE_LEAF else (self._size - 12) * 64 // 255 - 23
        least = (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return length
        filling_overflow_pages = least + (length - least) % (self._size - 4)
        return filling_overflow_pages if filling_overflow_pages <= most else least


@contextmanager
def open_pages(path: Path) -> Iterator[Pages]:
    """Open a database's pages. SQLite must not have it open in this process: closing it would drop SQLite's locks."""
    wal = Path(f"{path.resolve()}-wal")
    with path.open("rb", buffering=0) as file, wal.open("rb") if wal.is_file() else nullcontext() as wal_file:
        yield Pages(file, wal_file)


def _page_size(file: BinaryIO) -> int:
    """Return the page size in the header or, if that is lost, the first size at which a second page begins."""
    header = file.read(_FILE_HEADER_SIZE)
    written = int.from_bytes(header[16:18])
    if header.startswith(_MAGIC) and (written in _PAGE_SIZES or written == 1):
        return 65536 if written == 1 else written
    if any(header):
        return _USUAL_PAGE_SIZE  # It is garbled rather than blank, so anything might look like a page.
    for size in _PAGE_SIZES:
        file.seek(size)
        if file.read(1) in (bytes([_TABLE_BRANCH]), bytes([_TABLE_LEAF])):
            return size
    return _USUAL_PAGE_SIZE


def _integer(data: bytes, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 4])


def _checksum(data: bytes, order: str, before: tuple[int, int]) -> tuple[int, int]:
    first, second = before
    for one, other in struct.iter_unpack(f"{order}2I", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """Return the variable-length integer, of one to nine bytes, at `offset`, and the offset after it."""
    number = 0
    for index in range(offset, offset + 8):
        number = number << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return number, index + 1
    number = number << 8 | data[offset + 8]
    return int.from_bytes(number.to_bytes(8), signed=True), offset + 9


def _values(payload: bytes) -> list[Value]:
    """Decode a record, which is a header with a type code for each value, and then the values."""
    header_end, offset = _varint(payload, 0)
    values = []
    start = header_end
    while offset < header_end:
        code, offset = _varint(payload, offset)
        value, size = _value(code, payload, start)
        values.append(value)
        start += size
    if start != len(payload):
        raise ValueError("the values do not fill the record")
    return values


def _value(code: int, payload: bytes, start: int) -> tuple[Value, int]:
    """Return the value with this type code at `start`, and its size."""
    if code in _CONSTANTS:
        return _CONSTANTS[code], 0
    if size := _INTEGER_SIZES.get(code, 0):
        return int.from_bytes(payload[start : start + size], signed=True), size
    if code == 7:
        return struct.unpack_from(">d", payload, start)[0], 8
    if code < 12:
        raise ValueError("no value has that type")
    size = (code - 12) // 2
    data = payload[start : start + size]
    is_text = code % 2 == 1
    return (data.decode(errors="replace") if is_text else data), size

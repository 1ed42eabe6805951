"""Exporting a person's data as JSON or zip files."""

import asyncio
import io
import json
import math
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from bot.matches.model.kinds import Status
from bot.matches.model.progress import surviving_moves
from bot.matches.results.ratings import shown_rating
from bot.store import moderation, people
from bot.store.database import Database, Row
from bot.store.matches import NO_SERVER
from bot.store.personal import PLAYER_COLUMNS

FILE_NAME = "little-big-monster"
_NOT_EXPORTED = ("start", "message_id", "guild_id", "subject", *PLAYER_COLUMNS)


class Export(NamedTuple):
    """Everything about one person. Each match is encoded already, so that they can be split among files."""

    records: dict[str, Any]
    matches: Sequence[bytes]

    def as_json(self) -> bytes:
        records = json.dumps(self.records, ensure_ascii=False, indent=1, default=repr).encode()
        return b'%b,\n "matches": [\n  %b\n ]\n}\n' % (records.removesuffix(b"\n}"), b",\n  ".join(self.matches))


async def gather(db: Database, user_id: int) -> Export:
    """Collect a person's data. Only a finished match has its moves, since those of others would show hidden cards."""
    records: dict[str, Any] = {"user_id": str(user_id)}
    tables = await people.records_about(db, user_id) | await moderation.records_about(db, user_id)
    for table, found in tables.items():
        records[table] = [_readable(row) for row in found]
    matches = []
    async for batch in people.matches_of(db, user_id):
        logs = await people.logs_of(db, [row["id"] for row in batch if row["status"] == Status.FINISHED])
        for row in batch:
            entry = _readable(row)
            if row["status"] == Status.FINISHED:
                with suppress(ValueError):  # Its log is damaged.
                    entry.update(start=row["start"], moves=" ".join(surviving_moves(logs.get(row["id"], ()))))
            matches.append(json.dumps(entry, ensure_ascii=False, default=repr).encode())
    return Export(records, matches)


def _readable(row: Row) -> dict[str, Any]:
    """Convert a row for a person to read: dates for timestamps, and words for the database's own numbers."""
    entry = {column: value for column, value in dict(row).items() if column not in _NOT_EXPORTED}
    for column, value in entry.items():
        if isinstance(value, float) and math.isinf(value):
            entry[column] = None  # It is damaged, and JSON has no way to write it.
        elif column.endswith("_id") and isinstance(value, int):
            entry[column] = str(value)  # JavaScript would round a number as large as Discord's ids.
        elif column.endswith("_at") and isinstance(value, float):
            with suppress(ValueError, OverflowError, OSError):
                entry[column] = datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        entry["day"] = date.fromordinal(entry["day"]).isoformat()
    if entry.get("server") == str(NO_SERVER):
        entry["server"] = None
    if isinstance(entry.get("mu"), float):
        entry["rating"] = shown_rating(entry["mu"])
    if str(entry.get("against")).isdigit():
        entry["against"] = "one of your opponents"
    return entry


async def files(export: Export, most_bytes: int) -> list[tuple[str, bytes]]:
    """Return the name and bytes of each file: one JSON file if it fits, or else zips that each hold a whole one."""
    plain = await asyncio.to_thread(export.as_json)
    if len(plain) <= most_bytes:
        return [(f"{FILE_NAME}.json", plain)]
    parts = await asyncio.to_thread(_zipped_parts, export, most_bytes)
    if len(parts) == 1:
        return [(f"{FILE_NAME}.zip", parts[0])]
    return [(f"{FILE_NAME}-{number}.zip", part) for number, part in enumerate(parts, 1)]


def _zipped_parts(export: Export, most_bytes: int) -> list[bytes]:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{FILE_NAME}.json", export.as_json())
    if buffer.tell() <= most_bytes or len(export.matches) < 2:
        return [buffer.getvalue()]
    middle = len(export.matches) // 2
    halves = export.matches[:middle], export.matches[middle:]
    return [part for half in halves for part in _zipped_parts(Export(export.records, half), most_bytes)]

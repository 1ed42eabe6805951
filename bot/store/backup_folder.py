"""The folder of automatic backups, and which of its files are one database's.

A copy is named like `000042-2026-03-01-daily-little-big-monster.db`. Its number gives the order, so a wrong system
clock does no harm. It gets its name only once it has been verified.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from bot.store import files
from bot.store.backup import backup, delete_with_companions
from bot.store.errors import UnusableDatabase

DAILY = "daily"
SPARE_BYTES = 20_000_000
"""A backup is not begun unless it leaves this much disk space for moves."""


class Copy(NamedTuple):
    """One verified backup."""

    number: int
    day: date
    kind: str
    """DAILY, or what `upgrade_kind` returns."""
    path: Path


def upgrade_kind(version: int) -> str:
    """Return the kind of the backup that is made before this version of the schema is upgraded."""
    return f"before-upgrade-{version}"


class BackupFolder:
    """Lists and adds one database's backups. It touches no other file in the folder."""

    def __init__(self, database: Path, folder: Path | None) -> None:
        self._database = database
        self.path = Path(folder or database.parent / "backups")
        self._name_ending = database.name
        home = database.parent.resolve()
        if self.path.parent.resolve() != home:  # Databases of one name, from different folders, may share this one.
            self._name_ending = f"{hashlib.sha256(bytes(home)).hexdigest()[:8]}-{database.name}"
        self.erasures_file = self.path / f"erasures-{self._name_ending}.txt"

    def exists(self) -> bool:
        return os.path.isdir(self.path)  # noqa: PTH112 (Path.is_dir can raise)

    def copies(self) -> list[Copy]:
        """Return the backups, oldest first. Raises OSError."""
        return self._ending_in(self._name_ending)

    def add(self, kind: str, day: date, cancelled: Callable[[], bool]) -> None:
        """Make and verify a copy. Raises OSError or UnusableDatabase."""
        files.create_folder(self.path)
        for left_by_a_crash in self._ending_in(f"{self._name_ending}.partial"):
            delete_with_companions(left_by_a_crash.path)
        needed = self._database.stat().st_size + SPARE_BYTES
        free = shutil.disk_usage(self.path).free
        if free < needed:
            raise UnusableDatabase(
                f"The disk of {self.path} has {free / 1e6:,.0f} MB free, and a backup needs {needed / 1e6:,.0f}:"
                " make room, or set BACKUP_DIR to a folder on another disk."
            )
        number = 1 + max((copy.number for copy in self.copies()), default=0)
        backup(self._database, self.path / f"{number:06}-{day}-{kind}-{self._name_ending}", cancelled)

    def _ending_in(self, ending: str) -> list[Copy]:
        if not self.exists():
            return []
        pattern = rf"(\d{{6}})-(\d{{4}}-\d\d-\d\d)-({DAILY}|before-upgrade-\d+)-{re.escape(ending)}"
        found = []
        for path in self.path.iterdir():
            if parts := re.fullmatch(pattern, path.name):
                with suppress(ValueError):  # There is no such day.
                    found.append(Copy(int(parts[1]), date.fromisoformat(parts[2]), parts[3], path))
        return sorted(found)

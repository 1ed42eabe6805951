"""The list of erasures, which is kept beside the backups so that restoring one brings nobody back.

A line is `player NUMBER TIME` or `server ID TIME`. The number is a `players.id`, which means nothing without a backup
that still holds the person.
"""

import logging
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from bot.store import files

log = logging.getLogger(__name__)

Kind = Literal["player", "server"]


class ErasureList:
    """One database's file of erasures. Lines are only ever added."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, kind: Kind, numbers: Iterable[int], now: float) -> None:
        """Append a line for each number, and flush the file to disk. Raises OSError."""
        files.create_folder(self.path.parent)
        files.create(self.path)
        with self.path.open("a", encoding="ascii") as file:
            # The first line break ends any line that a full disk cut short.
            file.write("\n" + "".join(f"{kind} {number} {now:.3f}\n" for number in numbers))
            file.flush()
            os.fsync(file.fileno())

    def add_players(self, numbers: Iterable[int], now: float) -> None:
        """Record a person's erasure. A failure to write is only logged, so that the erasure goes ahead."""
        try:
            self.add("player", numbers, now)
        except OSError as error:
            log.warning("An erasure could not be noted in %s, so a restore would undo it: %s", self.path, error)

    def read(self, kind: Kind) -> list[tuple[int, float]]:
        """Return the number and the time of each line of this kind. Raises OSError."""
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file can raise)
            return []
        lines = re.findall(rf"^{kind} (\d{{1,19}}) (\d+\.\d{{3}})$", self.path.read_text("ascii", "replace"), re.M)
        return [(int(number), float(at)) for number, at in lines]

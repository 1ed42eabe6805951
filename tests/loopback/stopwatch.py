"""Time as another process has it, however busy the machine is."""

import time
from contextlib import suppress
from pathlib import Path


class Stopwatch:
    """It stands still while a thread of the process waits for a core. Only Linux tells of such waits."""

    def __init__(self, pid: int) -> None:
        self._threads = Path(f"/proc/{pid}/task")
        self._nanoseconds_waited: dict[Path, int] = {}
        self._began = self._now()

    @property
    def seconds(self) -> float:
        return self._now() - self._began

    def _now(self) -> float:
        now = time.monotonic()
        with suppress(OSError):  # A thread may end at any moment.
            for thread in self._threads.iterdir():
                _, waited, _ = (thread / "schedstat").read_text().split()
                self._nanoseconds_waited[thread] = int(waited)
        return now - sum(self._nanoseconds_waited.values()) / 1e9

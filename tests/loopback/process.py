"""A real bot process, pointed at a loopback Discord."""

import asyncio
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

from tests.loopback import clock
from tests.loopback.server import Discord
from tests.loopback.stopwatch import Stopwatch
from tests.loopback.things import TOKEN

T = TypeVar("T")
ROOT = Path(__file__).parents[2]


async def until(condition: Callable[[], T | None], seconds: float = 30) -> T:
    """The first true value of `condition`. Raises TimeoutError."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110 (what is awaited happens in another process)
            await asyncio.sleep(0.01)
    return value


class Process:
    """Runs `target` in `folder`, which holds its database. It can be started again once it has ended."""

    def __init__(
        self, discord: Discord, folder: Path, *arguments: str, target: str = "bot.__main__:main", **environment: str
    ) -> None:
        self._discord = discord
        self._folder = folder
        launcher = str(Path(__file__).with_name("launch.py"))
        self._command = [sys.executable, "-P", launcher, str(discord.port), target, *arguments]
        settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(folder / "bot.db"), "COMPUTER_PAUSE": "0"}
        no_proxy = {"NO_PROXY": "*", "no_proxy": ""}
        self._environment = {**os.environ, "PYTHONPATH": str(ROOT), **no_proxy, **settings, **environment}
        self.database = Path(self._environment["DATABASE_PATH"])
        handle, name = tempfile.mkstemp(".log", "output-", folder)
        os.close(handle)
        self._log = Path(name)
        self._skipped = 0.0

    async def __aenter__(self) -> Self:
        self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)

    def start(self) -> None:
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=self._folder, env=self._environment
            )

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @property
    def output(self) -> str:
        """Both streams, of every run so far."""
        return self._log.read_text("utf-8", "replace")

    async def online(self, seconds: float = 60) -> None:
        """Wait until every shard is connected."""
        await until(lambda: self._discord.gateway.online or not self.running, seconds)
        assert self.running, self.output

    async def skip(self, seconds: float) -> None:
        """Let time pass at once, for Discord and for the bot, whose `target` must be `clock.TARGET`."""
        self._discord.skip(seconds)
        self._skipped += seconds
        order = self._folder / clock.ORDER
        order.write_text(str(seconds))
        self.signal(signal.SIGUSR1)
        await until(lambda: not order.exists())

    async def skip_in_steps(self, seconds: float, step: float = 10) -> None:
        """As `skip`, but without one long leap, which the bot takes for a machine that was asleep, and forgives."""
        steps = math.ceil(seconds / step)
        for _ in range(steps):
            await self.skip(seconds / steps)
            await asyncio.sleep(0.05)

    @property
    def now(self) -> float:
        """The time on the bot's clock."""
        return time.time() + self._skipped

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    async def ended(self, seconds: float = 30) -> int:
        """The exit status. Raises TimeoutError."""
        await self.run_for(seconds)
        if self.running:
            raise TimeoutError(f"It is still running after {seconds} s")
        return self._process.returncode

    async def run_for(self, seconds: float) -> None:
        """Wait until it has ended or has had this long. Time that it spends waiting for a core does not count."""
        stopwatch = Stopwatch(self.pid)
        await until(lambda: not self.running or stopwatch.seconds >= seconds, math.inf)

    async def stop(self, number: int = 15, seconds: float = 30) -> int:
        """Send a signal, SIGTERM unless told, and return the exit status."""
        self.signal(number)
        return await self.ended(seconds)

    def children(self) -> list[int]:
        table = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        return [int(pid) for pid, parent in map(str.split, table.splitlines()) if int(parent) == self.pid]


def alive(pids: list[int]) -> list[int]:
    """Those that still run. An orphan that has ended stays a zombie in a container with nothing to reap it."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,stat="], capture_output=True, text=True, check=True).stdout
    return [int(pid) for pid, state in map(str.split, table.splitlines()) if int(pid) in pids and state[0] != "Z"]

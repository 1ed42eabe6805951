"""Watches how fast the database's disk fills, and reports when it has under a week left."""

import asyncio
import logging
import math
import shutil
from contextlib import suppress
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from bot.hosting.safeguards.owner_alerts import Cause, OwnerAlerts
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import DAY, HOUR
from bot.store import settings as facts
from bot.store.backup_folder import SPARE_BYTES
from bot.store.database import Database
from bot.store.errors import StoreError

log = logging.getLogger(__name__)

WARNING_DAYS = 7
FACT = "free_disk"


class Reading(NamedTuple):
    """How many bytes were free at a time."""

    at: int
    free: int


def daily_growth(readings: list[Reading]) -> float:
    """Return the bytes that the disk loses on an ordinary day. It is a median, so one large download does not count."""
    rates = [(old.free - new.free) * DAY / (new.at - old.at) for old, new in pairwise(readings) if new.at > old.at]
    return max(0, median_low(rates or [0]))


class DiskWatch:
    """Looks at the free space each hour, and stores one reading a day for a week.

    It goes by the whole disk, since backups, logs and other programs can fill that sooner than the database does.
    """

    def __init__(self, db: Database, scheduler: Scheduler, alerts: OwnerAlerts) -> None:
        self._db = db
        self._clock = scheduler.clock
        self._alerts = alerts
        self._readings: list[Reading] = []
        self._is_low = False
        self.hourly = scheduler.job("Watching the disk", self._look)

    async def _look(self) -> None:
        free = (await asyncio.to_thread(shutil.disk_usage, self._db.path)).free
        await self._record(Reading(int(self._clock.wall()), free))
        growth = daily_growth(self._readings)
        was_low = self._is_low
        self._is_low = free < SPARE_BYTES + WARNING_DAYS * growth
        if self._is_low:
            if not was_low:
                log.warning(
                    "The disk of %s has %d MB free, under a week's worth: make room.", self._db.path, free / 1e6
                )
            self._alerts.report(Cause.DISK, free=int(free / 1e6), daily=math.ceil(growth / 1e6))
        else:
            self._alerts.clear(Cause.DISK)
        self.hourly.start(after=HOUR)

    async def _record(self, reading: Reading) -> None:
        """Keep the reading if it is a day since the last. On a full disk it is kept in memory alone."""
        with suppress(StoreError, ValueError, TypeError):
            if not self._readings:
                stored = (await facts.fact(self._db, FACT)).split()
                self._readings = [Reading(*map(int, each.split(":"))) for each in stored]
        if not self._readings or abs(reading.at - self._readings[-1].at) >= DAY:
            self._readings = [*self._readings[-WARNING_DAYS:], reading]
            with suppress(StoreError):
                await facts.set_fact(self._db, FACT, " ".join(f"{at}:{free}" for at, free in self._readings))

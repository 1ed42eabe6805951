"""When the bot backs itself up, and how long it keeps each copy."""

import logging
from collections.abc import Callable
from datetime import UTC, date, datetime

from bot.config import Settings
from bot.matches.clock import HOUR
from bot.matches.scheduler import Scheduler
from bot.store.backup import delete_with_companions, in_a_thread
from bot.store.backup_folder import DAILY, BackupFolder, upgrade_kind
from bot.store.errors import UnsoundCopy, UnusableDatabase

log = logging.getLogger(__name__)

UPGRADE_COPY_DAYS = 7
"""Long enough to go back after an upgrade. Not for ever, since the copy holds the data of people erased since."""

Cancelled = Callable[[], bool]


class Backups:
    """One verified copy for each day in UTC, and one before each upgrade."""

    def __init__(self, settings: Settings, scheduler: Scheduler) -> None:
        self._database = settings.database
        self._folder = BackupFolder(settings.database, settings.backup_dir)
        self._days = settings.backup_days
        self._scheduler = scheduler
        self._warned_on: date | None = None

    async def keep_up(self) -> None:
        """Do what is due, and come back on each hour."""
        if not self._days and not self._folder.exists():
            return
        try:
            await in_a_thread(self._do_what_is_due)
        except UnsoundCopy:
            self._warn("The copy was not sound: `little-big-monster check` will say if the database is damaged.")
        except (OSError, UnusableDatabase) as error:
            self._warn(self._explain(error))
        self._scheduler.spawn_later(self.keep_up, HOUR - self._scheduler.clock.wall() % HOUR)

    async def before_upgrade(self, version: int) -> None:
        """Raises UnusableDatabase: with no copy there would be no way back."""
        try:
            await in_a_thread(lambda cancelled: self._copy_before_upgrade(version, cancelled))
        except (OSError, UnusableDatabase) as error:
            raise UnusableDatabase(
                f"{self._database} was not upgraded, because no backup could be made first. {self._explain(error)}"
            ) from None

    def _do_what_is_due(self, cancelled: Cancelled) -> None:
        """Nothing is deleted on a day until its backup has been made."""
        today = self._today()
        if self._days:
            days_copied = [copy.day for copy in self._folder.copies() if copy.kind == DAILY]
            if not days_copied or days_copied[-1] != today:
                self._folder.add(DAILY, today, cancelled)
            self._keep_latest(DAILY, self._days)
        for copy in self._folder.copies():
            if copy.kind != DAILY and (today - copy.day).days >= UPGRADE_COPY_DAYS:
                delete_with_companions(copy.path)

    def _copy_before_upgrade(self, version: int, cancelled: Cancelled) -> None:
        """If the upgrade fails at every start, each copy takes the place of the last, and of no other."""
        kind = upgrade_kind(version)
        self._folder.add(kind, self._today(), cancelled)
        self._keep_latest(kind, 1)

    def _keep_latest(self, kind: str, count: int) -> None:
        of_this_kind = [copy for copy in self._folder.copies() if copy.kind == kind]
        for copy in of_this_kind[:-count]:
            delete_with_companions(copy.path)

    def _today(self) -> date:
        return datetime.fromtimestamp(self._scheduler.clock.wall(), UTC).date()

    def _warn(self, reason: str) -> None:
        """At most once a day."""
        if self._warned_on != self._today():
            self._warned_on = self._today()
            log.warning("Today's backup failed, and will be tried again each hour. %s", reason)

    def _explain(self, error: OSError | UnusableDatabase) -> str:
        if isinstance(error, UnusableDatabase):
            return str(error)
        return (
            f"The folder {self._folder.path} cannot be used ({error.strerror}):"
            " set BACKUP_DIR to a folder that the bot can write to."
        )

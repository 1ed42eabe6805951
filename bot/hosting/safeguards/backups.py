"""Automatic backups: when they are made, and how long each is kept."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.config import Settings
from bot.hosting.safeguards.owner_alerts import Cause, OwnerAlerts
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import HOUR
from bot.store import identity, settings as facts
from bot.store.backup import delete_with_companions, run_cancellable
from bot.store.backup_folder import DAILY, BackupFolder, upgrade_kind
from bot.store.database import Database
from bot.store.errors import UnsoundCopy, UnusableDatabase
from bot.store.files import OWNER_ONLY
from bot.store.identity import Identity

log = logging.getLogger(__name__)

DEFAULT_KEEP_DAYS = 7
"""How long a copy is kept where BACKUP_DAYS does not say: one from before an upgrade, or any once backups are off."""


def require_same_database_as_backups(settings: Settings) -> None:
    """Refuse a database that is missing, new or another one, while there are backups. Raises UnusableDatabase."""
    folder = BackupFolder(settings.database, settings.backup_dir)
    backed_up = _identity_in(folder)
    if backed_up is None:
        return
    found = identity.read(settings.database)
    if found is None:
        trouble = "is missing or empty"
    elif found.name and backed_up.name not in ("", found.name):
        trouble = "is not the one that was backed up"
    elif not found.name and not found.has_had_players and backed_up.has_had_players:
        trouble = "is new"
    else:
        return
    raise UnusableDatabase(
        f"The database {settings.database} {trouble}, and its latest backup is {folder.copies()[-1].path}."
        f" To restore that, move any {settings.database.name}* files aside and copy it to {settings.database}."
        f" To start afresh, rename the folder {folder.path}, or set BACKUP_DIR to another."
    )


def _identity_in(folder: BackupFolder) -> Identity | None:
    """Return the identity of the latest backup that has a name, or else of the latest. None if there are none."""
    latest = None
    with suppress(OSError):  # The next backup says that the folder cannot be used.
        for copy in reversed(folder.copies()):
            found = identity.read(copy.path)
            if found and found.name:
                return found
            latest = latest or found
    return latest


class Backups:
    """Makes one verified backup for each day in UTC, and one before each upgrade."""

    def __init__(self, settings: Settings, scheduler: Scheduler, alerts: OwnerAlerts) -> None:
        self._database = settings.database
        self._folder = BackupFolder(settings.database, settings.backup_dir)
        self._days = settings.backup_days
        self._scheduler = scheduler
        self._alerts = alerts
        self._warned_on: date | None = None
        self.hourly = scheduler.job("The backup", self._back_up_if_due)

    async def name_database(self, db: Database) -> None:
        """Give the database its identity if it has none. A restored copy of an older release takes its backups'."""
        if not await facts.fact(db, identity.FACT):
            backed_up = _identity_in(self._folder) or Identity()
            await facts.set_fact(db, identity.FACT, backed_up.name or secrets.token_hex(8))

    async def _back_up_if_due(self) -> None:
        """Make today's backup if it is due and delete expired ones, now and then on each hour."""
        if not self._days and not self._folder.exists():
            return
        try:
            await run_cancellable(self._back_up_and_prune)
        except UnsoundCopy:
            self._warn("The copy was not sound: `little-big-monster check` will say if the database is damaged.")
        except (OSError, UnusableDatabase) as error:
            self._warn(self._explain(error))
        else:
            if self._days:
                self._alerts.clear(Cause.BACKUP)
        self.hourly.start(after=HOUR - self._scheduler.clock.wall() % HOUR)

    async def before_upgrade(self, version: int) -> None:
        """Back up the database before an upgrade. Raises UnusableDatabase: with no copy there would be no way back."""
        try:
            await run_cancellable(lambda cancelled: self._copy_before_upgrade(version, cancelled))
        except (OSError, UnusableDatabase) as error:
            raise UnusableDatabase(
                f"{self._database} was not upgraded, because no backup could be made first. {self._explain(error)}"
            ) from None

    def _back_up_and_prune(self, cancelled: Callable[[], bool]) -> None:
        """Make today's backup, then delete the expired ones. So nothing is deleted on a day whose backup fails."""
        today = self._today()
        if self._days:
            days_copied = [copy.day for copy in self._folder.copies() if copy.kind == DAILY]
            if not days_copied or days_copied[-1] != today:
                self._folder.add(DAILY, today, cancelled)
            self._keep_latest(DAILY, self._days)
        for copy in self._folder.copies():
            days = self._days if copy.kind == DAILY and self._days else DEFAULT_KEEP_DAYS
            if (today - copy.day).days >= days:  # An old copy holds the data of people erased since.
                delete_with_companions(copy.path)

    def _copy_before_upgrade(self, version: int, cancelled: Callable[[], bool]) -> None:
        """Make the backup for this upgrade. If the upgrade fails at every start, each replaces only the last."""
        kind = upgrade_kind(version)
        self._folder.add(kind, self._today(), cancelled)
        self._keep_latest(kind, 1)
        own_files = [Path(f"{self._database}{suffix}") for suffix in ("", "-wal", "-shm")]
        for path in [*own_files, *(copy.path for copy in self._folder.copies())]:
            with suppress(OSError):  # Earlier releases left them open to all. Some are absent, or another user's.
                path.chmod(OWNER_ONLY)

    def _keep_latest(self, kind: str, count: int) -> None:
        of_this_kind = [copy for copy in self._folder.copies() if copy.kind == kind]
        for copy in of_this_kind[:-count]:
            delete_with_companions(copy.path)

    def _today(self) -> date:
        return datetime.fromtimestamp(self._scheduler.clock.wall(), UTC).date()

    def _warn(self, reason: str) -> None:
        """Report a failed backup to the owner and in the log, at most once a day."""
        self._alerts.report(Cause.BACKUP, reason)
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

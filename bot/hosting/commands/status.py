"""`little-big-monster status`: reports on the bot's health, from its files alone."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.config import Settings
from bot.hosting.safeguards import inspection, lock, status_file
from bot.hosting.safeguards.status_file import Contact
from bot.runtime.time import DAY, HOUR, MINUTE
from bot.store.backup_folder import BackupFolder
from bot.store.database import require_database
from bot.store.errors import UnusableDatabase

NOT_RUNNING = "not running"
_BOT_SENTENCES = {
    NOT_RUNNING: "not running.",
    Contact.SILENT: "running, but it gives no sign of life. If this lasts, restart it.",
    Contact.UNANSWERED: "connected, but its requests do not complete. See https://discordstatus.com, and its log.",
    Contact.NOT_CONNECTED: "running, but not connected to Discord. If this lasts, look at its log.",
    Contact.CONNECTED: "running, and connected to Discord.",
}


@dataclass
class Report:
    """All that `status` finds. The fields are the keys of `--json`, and one that is unknown is None."""

    bot: str
    healthy: bool = False
    database_error: str | None = None
    database_bytes: int | None = None
    last_move_at: float | None = None
    playing: int | None = None
    waiting: int | None = None
    last_7_days: dict[str, int] | None = None
    last_30_days: dict[str, int] | None = None
    daily_backups: bool = True
    backup_error: str | None = None
    last_backup: str | None = None
    last_backup_at: float | None = None


def status(settings: Settings, as_json: bool) -> bool:
    """Print the report, and return whether the bot is running and connected, and its database can be read."""
    report = Report(bot=status_file.contact(settings.database) if lock.is_in_use(settings.database) else NOT_RUNNING)
    _add_database(report, settings.database)
    _add_backup(report, settings)
    report.healthy = report.bot == Contact.CONNECTED and not report.database_error
    print(json.dumps(asdict(report), indent=2) if as_json else "\n".join(_sentences(report)))
    return report.healthy


def _add_database(report: Report, path: Path) -> None:
    try:
        require_database(path)
        report.playing, report.waiting, report.last_move_at = inspection.activity(path)
    except UnusableDatabase as error:
        report.database_error = str(error)
        return
    report.database_bytes = path.stat().st_size
    with suppress(FileNotFoundError):  # The latest changes are in the write-ahead log.
        report.database_bytes += Path(f"{path.resolve()}-wal").stat().st_size
    week, month = inspection.usage(path, days=7), inspection.usage(path, days=30)
    if week and month:
        report.last_7_days = week._asdict()
        report.last_30_days = month._asdict()


def _add_backup(report: Report, settings: Settings) -> None:
    report.daily_backups = bool(settings.backup_days)
    folder = BackupFolder(settings.database, settings.backup_dir)
    try:
        if copies := folder.copies():
            report.last_backup_at = copies[-1].path.stat().st_mtime
            report.last_backup = str(copies[-1].path)
    except OSError as error:
        report.backup_error = f"{folder.path} cannot be read ({error.strerror})"


def _sentences(report: Report) -> Iterator[str]:
    yield f"Bot: {_BOT_SENTENCES[report.bot]}"
    if report.database_bytes is None:
        yield str(report.database_error)
    else:
        yield f"Last move saved: {_format_time(report.last_move_at)}."
        yield f"Matches in progress: {report.playing:,}, and {report.waiting:,} waiting for players."
        for days, usage in ((7, report.last_7_days), (30, report.last_30_days)):
            if usage:
                counts = "players {players:,}, games finished {games:,}, daily puzzles solved {puzzles:,}"
                yield f"Last {days} days: {counts.format_map(usage)}."
        yield f"Database: {report.database_bytes / 1e6:,.1f} MB."
    backup = f"{_format_time(report.last_backup_at)}, in {report.last_backup}" if report.last_backup else "none"
    if report.backup_error:
        backup = f"unknown, since {report.backup_error}"
    yield f"Last good backup: {backup}.{'' if report.daily_backups else ' Daily backups are off.'}"


def _format_time(moment: float | None) -> str:
    if moment is None:
        return "none"
    written = f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
    seconds = time.time() - moment
    if seconds < 0:
        return written
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        if seconds >= 2 * length:
            return f"{written}, {seconds // length:.0f} {unit}s ago"
    return f"{written}, just now"

"""`little-big-monster status`: reports on the bot's health, from its files alone."""

import time
from datetime import UTC, datetime

from bot.config import Settings
from bot.hosting.safeguards import inspection, lock, status_file
from bot.runtime.time import DAY, HOUR, MINUTE
from bot.store.backup_folder import BackupFolder
from bot.store.database import require_database
from bot.store.errors import UnusableDatabase

HUNG_AFTER_SECONDS = 15


def status(settings: Settings) -> bool:
    """Print a few lines, and return whether the bot is running and connected, and its database can be read."""
    is_healthy = [_report_bot(settings), _report_database(settings)]
    print(f"Last good backup: {_last_backup(settings)}")
    return all(is_healthy)


def _report_bot(settings: Settings) -> bool:
    is_running = lock.is_in_use(settings.database)
    heartbeat = status_file.read(settings.database)
    if not is_running:
        print("Bot: not running.")
    elif heartbeat is None or heartbeat.age_seconds > HUNG_AFTER_SECONDS:
        print("Bot: running, but it gives no sign of life. If this lasts, restart it.")
    elif heartbeat.contact == status_file.Contact.UNANSWERED:
        print("Bot: connected, but its requests do not complete. See https://discordstatus.com, and its log.")
    elif heartbeat.contact != status_file.Contact.CONNECTED:
        print("Bot: running, but not connected to Discord. If this lasts, look at its log.")
    else:
        print("Bot: running, and connected to Discord.")
        return True
    return False


def _report_database(settings: Settings) -> bool:
    try:
        require_database(settings.database)
        activity = inspection.activity(settings.database)
    except UnusableDatabase as error:
        print(error)
        return False
    print(f"Last move saved: {_format_time(activity.last_move_at)}.")
    print(f"Matches in progress: {activity.playing:,}, and {activity.waiting:,} waiting for players.")
    return True


def _last_backup(settings: Settings) -> str:
    folder = BackupFolder(settings.database, settings.backup_dir)
    try:
        copies = folder.copies()
        found = f"{_format_time(copies[-1].path.stat().st_mtime)}, in {copies[-1].path}" if copies else "none"
    except OSError as error:
        found = f"unknown, since {folder.path} cannot be read ({error.strerror})"
    return f"{found}." if settings.backup_days else f"{found}. Daily backups are off."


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

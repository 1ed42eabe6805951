"""The database's exceptions."""


class StoreError(Exception):
    """The database is locked, full, read-only or too slow just now. Nothing was written."""


class DamagedPage(StoreError):
    """The query needs a part of the file that is damaged. Trying again will not help, but other queries may work."""


class UnusableDatabase(Exception):
    """The file cannot serve as the bot's database. The message tells the host why, and what to do."""


class UnsoundCopy(UnusableDatabase):
    """A backup met damage or failed its check. Usually the database is at fault, but the backup's disk may be."""


def is_unavailable(error: Exception) -> bool:
    """Return whether the whole database is busy or full, rather than damaged in one place."""
    return isinstance(error, StoreError) and not isinstance(error, DamagedPage)

"""The one back-off: how long any failed work waits before it is tried again."""

import logging
from collections.abc import Callable, Hashable
from typing import NamedTuple

from bot.runtime.refusal import Refusal
from bot.runtime.time import HOUR, MINUTE
from bot.store.errors import DamagedPage, is_unavailable

log = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 10


class TryAgain(Exception):
    """Raised by work that cannot be finished yet. It is retried like any other failure, but is not logged."""


class Network(NamedTuple):
    """What the back-off must know of the errors that requests raise."""

    errors: tuple[type[Exception], ...] = ()
    """All that a request can raise through no fault of the bot's."""
    will_pass: Callable[[Exception], bool] = lambda error: False


class _Failures(NamedTuple):
    in_a_row: int = 0
    last_error: str = ""
    until: float = 0


class BackOff:
    """Counts the failures in a row of one kind of work, by key. Its `name` begins its lines in the log."""

    def __init__(self, name: str, clock: Callable[[], float], network: Network) -> None:
        self._name = name
        self._clock = clock
        self._network = network
        self.failures: dict[tuple[Hashable, ...], _Failures] = {}

    def failed(self, error: Exception, *key: Hashable) -> float:
        """Count a failure, log it unless it repeats the last one, and return when to try again.

        The pause doubles up to a minute if the trouble will pass by itself. Otherwise it doubles up to an hour, since
        Discord bans a host whose requests keep being refused.
        """
        before = self.failures.get(key, _Failures())
        if repr(error) != before.last_error:
            self.report(error, *key)
        will_pass = isinstance(error, TryAgain) or is_unavailable(error) or self._network.will_pass(error)
        pause = min(FIRST_PAUSE_SECONDS * 2 ** min(before.in_a_row, 20), MINUTE if will_pass else HOUR)
        self.failures[key] = _Failures(before.in_a_row + 1, repr(error), self._clock() + pause)
        return self.until(*key)

    def until(self, *key: Hashable) -> float:
        """Return when the pause after the last failure ends, or 0 if there is none."""
        return self.failures.get(key, _Failures()).until

    def reset(self, *key: Hashable) -> None:
        self.failures.pop(key, None)

    def report(self, error: Exception, *key: Hashable) -> None:
        """Log a failure of Discord or the database in one line, and a bug with its traceback. `{}` names the key."""
        name = self._name.format(*key)
        if isinstance(error, self._network.errors):
            log.warning("%s must wait for Discord: %s", name, error)
        elif is_unavailable(error):
            log.warning("%s must wait for the database: %s", name, error)
        elif not isinstance(error, TryAgain | Refusal | DamagedPage):  # Damage is logged where it is found.
            log.error("%s failed", name, exc_info=error)

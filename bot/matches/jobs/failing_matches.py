"""Delaying the retry of a match whose clock or computer has failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.matches.model.errors import Unreadable
from bot.runtime.back_off import RETRY_SECONDS
from bot.runtime.refusal import Refusal
from bot.runtime.scheduler import report
from bot.runtime.time import HOUR
from bot.store.errors import DamagedPage, StoreError


class FailingMatches:
    """The matches to skip for a while, so that one that keeps failing holds up no other."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until: dict[str, float] = {}

    def __len__(self) -> int:
        """Return how many matches are being skipped, and forget those whose delay is over."""
        self._until = {match_id: until for match_id, until in self._until.items() if until > self._clock()}
        return len(self._until)

    def add(self, match_id: str, seconds: float) -> None:
        self._until[match_id] = self._clock() + seconds

    @contextmanager
    def delaying_on_error(self, match_id: str, what: str) -> Iterator[None]:
        """Catch the block's error and delay the match. Only a fault of the whole database is raised."""
        try:
            yield
        except (Unreadable, DamagedPage):
            self.add(match_id, HOUR)
        except StoreError:
            raise
        except Exception as error:
            if not isinstance(error, Refusal):
                report(error, f"{what} of match {match_id}")
            self.add(match_id, RETRY_SECONDS)

    def due(self, match_id: str, at: float) -> float:
        """Return `at`, or the end of the match's delay if that is later."""
        return max(at, self._until.get(match_id, at))

"""Background work that runs once at a time for each key, such as a server's id, and is retried when it fails."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.runtime.scheduler import Scheduler, report

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class _KeyedJob(Generic[Key]):
    """The work for one key. Two for the same key are equal, so the scheduler never has one due twice."""

    jobs: "KeyedJobs[Key]"
    key: Key

    async def __call__(self) -> None:
        await self.jobs.run(self.key)


class KeyedJobs(Generic[Key]):
    """Runs `work(key)` on request. `work` reads what is to be done, and returns False if it must be retried."""

    def __init__(self, scheduler: Scheduler, work: Callable[[Key], Awaitable[bool]], log_name: str) -> None:
        self._scheduler = scheduler
        self._work = work
        self._log_name = log_name
        self._requested_again: dict[Key, bool] = {}
        """For each key that is being worked on, whether it has been requested again since the work began."""

    def start(self, key: Key, after: float = 0) -> None:
        """Run the work for this key in the background, `after` so many seconds."""
        if after > 0:
            self._scheduler.spawn_later(_KeyedJob(self, key), after)
        else:
            self._scheduler.spawn(self.run(key))

    async def run(self, key: Key) -> None:
        """Run the work for this key now. If it is running already, have it run once more and return at once."""
        is_under_way = key in self._requested_again
        self._requested_again[key] = True
        if is_under_way:
            return
        is_done = False
        try:
            while self._requested_again[key]:
                self._requested_again[key] = False
                is_done = await self._work(key)
        except self._scheduler.network_errors as error:
            log.warning("%s must wait for Discord: %s", self._log_name, error)
            is_done = False
        except Exception as error:
            report(error, self._log_name)
            is_done = False
        finally:
            del self._requested_again[key]
        if is_done:
            self._scheduler.succeeded(_KeyedJob(self, key))
        else:
            self._scheduler.retry(_KeyedJob(self, key))

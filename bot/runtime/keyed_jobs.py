"""Background work that is done for one thing at a time, such as a server, and tried again when it fails."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.runtime.scheduler import Scheduler, report

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class _KeyedJob(Generic[Key]):
    """Two for the same key are equal, so the scheduler never has one due twice."""

    jobs: "KeyedJobs[Key]"
    key: Key

    async def __call__(self) -> None:
        await self.jobs.run(self.key)


class KeyedJobs(Generic[Key]):
    """Runs `work` for each key that is asked for. It reads what is to be done, and returns whether all of it was."""

    def __init__(self, scheduler: Scheduler, work: Callable[[Key], Awaitable[bool]], what: str) -> None:
        self._scheduler = scheduler
        self._work = work
        self._what = what
        self._again: dict[Key, bool] = {}
        """For each key that is being worked on, whether it has been asked for since that began."""

    def start(self, key: Key, after: float = 0) -> None:
        if after > 0:
            self._scheduler.spawn_later(_KeyedJob(self, key), after)
        else:
            self._scheduler.spawn(self.run(key))

    async def run(self, key: Key) -> None:
        is_under_way = key in self._again
        self._again[key] = True
        if is_under_way:
            return
        is_done = False
        try:
            while self._again[key]:
                self._again[key] = False
                is_done = await self._work(key)
        except self._scheduler.network_errors as error:
            log.warning("%s must wait for Discord: %s", self._what, error)
            is_done = False
        except Exception as error:
            report(error, self._what)
            is_done = False
        finally:
            del self._again[key]
        if is_done:
            self._scheduler.succeeded(_KeyedJob(self, key))
        else:
            self._scheduler.retry(_KeyedJob(self, key))

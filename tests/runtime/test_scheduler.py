"""The job runner and its one back-off."""

import asyncio

import pytest

from bot.runtime.back_off import BackOff, Network, TryAgain
from bot.runtime.scheduler import Scheduler
from bot.store.errors import StoreError

NETWORK = Network((OSError,), will_pass=lambda error: isinstance(error, TimeoutError))


class Time:
    """A clock that moves the event loop's time along with its own."""

    def __init__(self):
        self.passed = 0.0
        self.set_back = 0.0

    def __call__(self):
        return 10_000 + self.passed - self.set_back

    async def advance(self, seconds=0):
        for step in [0] + [1] * seconds:
            self.passed += step
            for _ in range(8):
                await asyncio.sleep(0)


@pytest.fixture
async def time(monkeypatch):
    time = Time()
    start = int(asyncio.get_running_loop().time()) + 1
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: start + time.passed)
    return time


@pytest.fixture
async def scheduler(time):
    scheduler = Scheduler(time, NETWORK)
    yield scheduler
    await scheduler.stop()


class Work:
    """A job's function that records when it ran, and for which key. It can be made to wait, or to fail."""

    def __init__(self, time):
        self.time = time
        self.runs = []
        self.may_end = asyncio.Event()
        self.may_end.set()
        self.failing = set()

    async def __call__(self, key):
        self.runs.append((self.time.passed, key))
        await self.may_end.wait()
        if key in self.failing:
            raise TimeoutError("no answer")


@pytest.fixture
def work(time):
    return Work(time)


async def test_each_key_runs_once_at_the_soonest_time_asked_for(scheduler, time, work):
    job = scheduler.job("Work", work)
    job.start("a", after=9)
    job.start("a", after=3)
    job.start("a", after=5)
    job.start("b", at=scheduler.clock() + 2)
    job.start("c", after=1)
    job.cancel("c")
    await time.advance(20)
    assert work.runs == [(2, "b"), (3, "a")]
    assert not scheduler.due and not scheduler.tasks


async def test_a_key_that_is_asked_for_while_it_runs_runs_once_more_afterwards(scheduler, time, work):
    job = scheduler.job("Work", work)
    work.may_end.clear()
    for _ in range(3):
        job.start("a")
        await time.advance(1)
    await job.run("a")
    assert work.runs == [(0, "a")] and job.is_running("a")
    work.may_end.set()
    await time.advance(5)
    assert work.runs == [(0, "a"), (3, "a")] and not job.is_running("a")


async def test_each_queue_runs_only_so_many_keys_at_once_and_in_order(scheduler, time, work):
    job = scheduler.job("Work", work, at_once=2, queue_of=str.isupper)
    work.may_end.clear()
    for key in "abcdE":
        job.start(key)
    await time.advance()
    assert [key for _, key in work.runs] == list("abE")
    work.may_end.set()
    await time.advance()
    assert [key for _, key in work.runs] == list("abEcd")


async def test_a_key_that_is_asked_for_while_it_runs_lets_those_in_the_queue_go_first(scheduler, time, work):
    job = scheduler.job("Work", work, at_once=1)
    work.may_end.clear()
    for key in "abc":
        job.start(key)
    await time.advance()
    await job.run("a")
    work.may_end.set()
    await time.advance(1)
    assert [key for _, key in work.runs] == list("abca")


async def test_a_failing_key_backs_off_alone_and_a_success_starts_afresh(scheduler, time, work, caplog):
    job = scheduler.job("The work on {}", work, at_once=1)
    work.failing = {"a"}
    job.start("a")
    job.start("b")
    await time.advance(140)
    work.failing = set()
    await time.advance(60)
    work.failing = {"a"}
    job.start("a")
    await time.advance(10)
    assert [at for at, key in work.runs if key == "a"] == [0, 10, 30, 70, 130, 190, 200, 210]
    assert [at for at, key in work.runs if key == "b"] == [0]
    assert caplog.messages == ["The work on a must wait for Discord: no answer"] * 2


async def test_nothing_runs_after_a_stop(scheduler, time, work):
    job = scheduler.job("Work", work)
    job.start("a", after=1)
    await scheduler.stop()
    job.start("b")
    await time.advance(5)
    assert work.runs == []


@pytest.mark.parametrize("suspended_for", [600, 3600])
async def test_a_job_started_after_the_machine_was_suspended_runs_at_once(scheduler, time, work, suspended_for):
    job = scheduler.job("Work", work)
    job.start("overdue", after=600)
    time.set_back = -suspended_for
    job.start("new")
    await time.advance()
    assert work.runs == [(0, "overdue"), (0, "new")]


async def test_jobs_that_are_started_at_every_turn_of_the_loop_do_not_put_off_the_timer(scheduler, work):
    job = scheduler.job("Work", work)
    for key in range(8):
        job.start(key)
        await asyncio.sleep(0)
    assert work.runs


async def test_a_job_started_by_the_clock_being_set_back_runs_once(scheduler, time, work):
    job = scheduler.job("Work", work)
    scheduler.clock.set_back_listeners.append(lambda: job.start("a"))
    scheduler.clock()
    time.set_back = 3600
    job.start("later", after=5)
    await time.advance(10)
    assert work.runs == [(0, "a"), (5, "later")]


@pytest.mark.parametrize(
    ("error", "longest", "logged"),
    [
        (TimeoutError("no answer"), 60, ["WARNING"]),
        (StoreError("disk full"), 60, ["WARNING"]),
        (TryAgain(), 60, []),
        (PermissionError("refused"), 3600, ["WARNING"]),
        (KeyError("a bug"), 3600, ["ERROR"]),
    ],
)
def test_the_pause_doubles_to_a_minute_if_the_trouble_will_pass_and_else_to_an_hour(error, longest, logged, caplog):
    back_off = BackOff("Work", lambda: 0, NETWORK)
    pauses = [back_off.failed(error) for _ in range(2000)]
    assert pauses[:3] == [10, 20, 40]
    assert max(pauses) == pauses[-1] == longest
    assert [record.levelname for record in caplog.records] == logged

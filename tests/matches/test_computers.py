import asyncio
import os
import signal
import threading
from random import Random

import pytest

from bot.matches.jobs.computers import ComputerPool
from bot.runtime import pool
from bot.runtime.refusal import Refusal
from tests.diagrams import lbf, monster


async def test_the_queue_is_bounded_and_each_thought_is_shorter_when_it_is_long():
    workers = ComputerPool(1, Random(0))
    state = lbf("Sd1")
    assert workers.seconds() == 1
    asked = asyncio.gather(*(workers.choose(state, "easy", ()) for _ in range(70)), return_exceptions=True)
    await asyncio.sleep(0)
    assert workers.seconds() == pool.MIN_THINKING_SECONDS
    answers = await asked
    assert sum(answer in state.moves() for answer in answers) == pool.QUEUE_LIMIT
    assert sum(isinstance(answer, Refusal) for answer in answers) == 70 - pool.QUEUE_LIMIT
    assert len(workers.workers) == 1
    await workers.close()


async def test_a_forced_move_needs_no_worker():
    workers = ComputerPool(1, Random(0))
    assert await workers.choose(monster("8g/3o").view(0), "hard", ()) == "ask:8:1"
    assert not workers.workers


async def test_a_question_that_no_worker_can_answer_still_gets_a_legal_move(caplog):
    workers = ComputerPool(1, Random(0))
    state = lbf("Sd1")
    assert await workers.choose(state, "no such level", ()) in state.moves()
    assert "at random" in caplog.text
    await workers.close()


@pytest.mark.parametrize("bad_job", [(int, "x"), (open, "/no/such/file"), (threading.Lock,)])
async def test_a_job_that_raises_fails_alone_and_its_worker_lives(caplog, bad_job):
    workers = ComputerPool(1, Random(0))
    jobs = [(os.getpid,), bad_job, (os.getpid,)]
    before, failed, after = await asyncio.gather(*(workers.call(*job, seconds=5) for job in jobs))
    await workers.close()
    assert failed is None
    assert before == after
    assert caplog.text.count("Traceback") == 1


async def test_a_hung_worker_is_given_seconds_and_then_replaced(monkeypatch):
    allowed = []
    timeout = asyncio.timeout

    def cut_short_the_second(seconds):
        allowed.append(seconds)
        return timeout(0.1 if len(allowed) == 2 else seconds)

    monkeypatch.setattr(asyncio, "timeout", cut_short_the_second)
    workers = ComputerPool(1, Random(0))
    state = lbf("Sd1")
    await workers.choose(state, "easy", ())
    [hung] = workers.workers
    hung.send_signal(signal.SIGSTOP)
    assert await workers.choose(state, "easy", ()) in state.moves()
    assert allowed[1] == 5
    assert hung.returncode == -signal.SIGKILL
    assert len(workers.workers) == 1
    await workers.close()

"""Asking Discord who has left a server."""

import asyncio
import time
from types import SimpleNamespace

from bot.gateway import members
from bot.gateway.budget import Budget
from bot.runtime.scheduler import Scheduler


async def test_a_slow_lookup_goes_on_after_its_caller_but_ends_with_the_bot(monkeypatch):
    """Or it would make its next request on a closed connection, and log an error."""
    monkeypatch.setattr(members, "LOOKUP_TIMEOUT_SECONDS", 0.01)
    answer = asyncio.get_running_loop().create_future()
    guild = SimpleNamespace(id=1, fetch_member=lambda user_id: answer)
    scheduler = Scheduler(time.time)
    assert await members.Members(None, scheduler, Budget()).gone(guild, [7]) == []
    assert not answer.done()
    await scheduler.stop()
    assert answer.cancelled()

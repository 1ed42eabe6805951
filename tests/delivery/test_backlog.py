import time

from bot.delivery.backlog import Backlog
from bot.runtime.scheduler import Scheduler
from bot.store import messages as store


async def test_a_table_that_is_in_doubt_again_is_not_noted_as_shown(monkeypatch):
    """Or a restart would take it for current, and an edit that landed late would stay on it."""
    noted = {}

    async def mark_shown(db, versions):
        noted.update(versions)

    monkeypatch.setattr(store, "mark_shown", mark_shown)
    scheduler = Scheduler(time.time)
    backlog = Backlog(None, scheduler, None)
    for match_id in ("calm", "doubtful"):
        backlog.of(match_id)
        backlog.settle(match_id, 7)
    backlog.of("doubtful").stale = True
    await backlog.note()
    await scheduler.stop()
    assert noted == {"calm": 7}

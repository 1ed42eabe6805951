"""HEARTBEAT_URL, against a monitor on this machine."""

import asyncio
import logging
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from bot.config import Settings
from bot.hosting.safeguards import heartbeat, status_file
from bot.runtime.scheduler import Scheduler
from tests.hosting.damage import released_copy
from tests.loopback import until

SECRET = "s3cret"


class Monitor:
    def __init__(self):
        self.heard = []
        self.behaviour = "ok"

    async def serve(self, request):
        self.heard.append(request.path_qs)
        match self.behaviour:
            case "slow":
                await asyncio.sleep(60)
            case "failing":
                return web.Response(status=503, reason=SECRET)
            case "circling":
                raise web.HTTPFound(request.path_qs)
            case "misdirecting":
                raise web.HTTPFound(f"gopher:{SECRET}")
            case "hanging up":
                request.transport.abort()
            case "redirecting" if request.path != "/moved":
                raise web.HTTPFound("/moved")
            case "endless":
                reply = web.StreamResponse()
                await reply.prepare(request)
                await asyncio.sleep(60)
        return web.Response(text="OK")


@pytest.fixture
async def monitor(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "bot")
    for name, seconds in (("EVERY_SECONDS", 0.02), ("RECHECK_SECONDS", 0.01), ("TIMEOUT_SECONDS", 30)):
        monkeypatch.setattr(heartbeat, name, seconds)
    monkeypatch.setattr(status_file, "SILENT_AFTER_SECONDS", 600)
    monitor = Monitor()
    runner = web.ServerRunner(web.Server(monitor.serve, access_log=None), shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    monitor.url = f"http://ann:{SECRET}@127.0.0.1:{runner.addresses[0][1]}/ping/{SECRET}?status=up&ping="
    yield monitor
    await runner.cleanup()


@pytest.fixture
def database(tmp_path):
    path = released_copy(tmp_path / "games.db")
    status_file.write(path, status_file.Contact.CONNECTED)
    return path


@asynccontextmanager
async def beating(database, url):
    scheduler = Scheduler(time.time)
    heartbeat.Heartbeat(Settings(database=database, heartbeat_url=url), scheduler).sending.start()
    try:
        yield
    finally:
        await scheduler.stop()


@pytest.mark.parametrize("behaviour", ["ok", "redirecting", "endless"])
async def test_the_address_is_fetched_as_it_was_written_and_nothing_is_logged(monitor, database, caplog, behaviour):
    monitor.behaviour = behaviour
    async with beating(database, monitor.url):
        await until(lambda: len(monitor.heard) >= 4)
    written = f"/ping/{SECRET}?status=up&ping="
    assert monitor.heard[:2] == [written, "/moved" if behaviour == "redirecting" else written]
    assert caplog.text == ""


@pytest.mark.parametrize("behaviour", ["slow", "failing", "circling", "misdirecting", "hanging up"])
async def test_a_bad_monitor_is_logged_once_without_the_address(monitor, database, caplog, monkeypatch, behaviour):
    monitor.behaviour = behaviour
    with monkeypatch.context() as patch:
        patch.setattr(heartbeat, "TIMEOUT_SECONDS", 0.05)
        async with beating(database, monitor.url):
            await until(lambda: len(monitor.heard) >= (25 if behaviour == "circling" else 4))
            patch.undo()
            monitor.behaviour = "ok"
            await until(lambda: "works again" in caplog.text)
    assert caplog.text.count("The heartbeat to 127.0.0.1 failed") == 1
    assert SECRET not in caplog.text


@pytest.mark.parametrize("trouble", ["not connected", "unanswered", "no status", "no database"])
async def test_nothing_is_fetched_while_status_would_fail(monitor, database, monkeypatch, trouble):
    whole = database.read_bytes()
    if trouble == "no database":
        database.write_text("Dear diary, " * 99)
    elif trouble == "no status":
        status_file.path_for(database).unlink()
    else:
        status_file.write(database, status_file.Contact(trouble))
    looks = []
    contact = status_file.contact
    monkeypatch.setattr(status_file, "contact", lambda path: looks.append(path) or contact(path))
    async with beating(database, monitor.url):
        await until(lambda: len(looks) >= 3)
        assert monitor.heard == []
        database.write_bytes(whole)
        status_file.write(database, status_file.Contact.CONNECTED)
        await until(lambda: monitor.heard)

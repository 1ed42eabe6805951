"""The DMs to the application's owner. `tests/process/test_asking_for_help.py` has them from a real process."""

import shutil
from dataclasses import replace

import pytest
from simcord.backend import serializers
from simcord.http import router

from bot.client import SYNC_GRACE_SECONDS
from bot.hosting.safeguards.disk_watch import Reading, daily_growth
from bot.hosting.safeguards.owner_alerts import Cause
from bot.locales import LANGUAGES
from bot.runtime.time import DAY, HOUR, MINUTE
from bot.store import settings as facts
from bot.store.errors import StoreError
from tests import simulator
from tests.club import NAMES, quick_settings

MB = 1_000_000


@pytest.fixture
def alert_owner():
    return True


@pytest.fixture
def bot_settings(tmp_path, alert_owner):
    return replace(quick_settings(tmp_path / "club.db"), backup_days=7, alert_owner=alert_owner)


@pytest.fixture
async def dms(club, monkeypatch):
    """Makes Ann the owner. Returns a function that gives the DMs that she has had since it was last called."""
    dispatch = router.dispatch
    owner = dict(serializers.user_payload(club.env.backend.users[club.ann.id]))

    def with_an_owner(backend, method, path, **options):
        reply = dispatch(backend, method, path, **options)
        return reply | {"owner": owner} if path.endswith("applications/@me") else reply

    monkeypatch.setattr(router, "dispatch", with_an_owner)
    await club.restart()
    seen = []

    def new():
        fresh = [message.content for message in club.public(club.ann.user.dm_channel)][len(seen) :]
        seen.extend(fresh)
        return fresh

    return new


async def break_backups(club):
    """Put a file where the folder should be, and let the next backup fail. Returns the file."""
    folder = club.settings.database.with_name("backups")
    shutil.rmtree(folder)
    folder.touch()
    await club.bot.backups.hourly.run()
    await club.env.advance_time(5)
    return folder


async def test_a_healthy_bot_says_nothing(club, dms):
    club.bot.disk_watch.hourly.start()
    await club.env.advance_time(DAY + HOUR)
    assert [each for each in club.env.http_requests if "@me/channels" in each.path] == []


@pytest.mark.usefixtures("both_speeds")
async def test_a_failing_backup_is_told_once_a_day_and_once_when_it_has_passed_whatever_the_restarts(club, dms):
    in_the_way = await break_backups(club)
    [told] = dms()
    assert all(part in told for part in ("backup failed", "set BACKUP_DIR", "ALERT_OWNER=no"))
    await club.restart()
    await club.env.advance_time(23 * HOUR)
    assert dms() == []
    await club.env.advance_time(2 * HOUR)
    assert dms() == [told]

    in_the_way.unlink()
    await club.restart()
    await club.env.advance_time(5)
    [passed] = dms()
    assert "Backups work again" in passed
    await club.restart()
    await club.env.advance_time(2 * HOUR)
    assert dms() == []


async def test_trouble_that_comes_and_goes_is_still_told_once_a_day(club, dms):
    for _ in range(5):
        club.bot.alerts.report(Cause.DISK, free=1, daily=1)
        await club.env.advance_time(HOUR)
        club.bot.alerts.clear(Cause.DISK)
        await club.env.advance_time(HOUR)
    assert [told[0] for told in dms()] == ["⚠", "✅"]


@pytest.mark.parametrize("alert_owner", [False])
async def test_they_can_be_turned_off(club, dms, caplog):
    await break_backups(club)
    assert dms() == []
    assert "backup failed" in caplog.text


@pytest.mark.parametrize("error", [(403, 50007), (403, 50278), (400, 50007)], ids=str)
async def test_closed_dms_are_logged_once_and_tried_once_a_day(club, dms, monkeypatch, caplog, error):
    tried = []

    async def refuse(route, body, send):
        if route.channel_id != club.ann.user.dm_channel.id:
            return await send()
        tried.append(body)
        raise simulator.error(*error)

    simulator.intercept(monkeypatch, refuse)
    in_the_way = await break_backups(club)
    await club.env.advance_time(DAY + 2 * HOUR)
    in_the_way.unlink()
    await club.env.advance_time(2 * HOUR)
    assert len(tried) == 2
    assert caplog.text.count("refused a DM to the application's owner") == 1


async def test_a_dm_is_sent_again_after_an_outage_with_the_same_nonce(club, dms, monkeypatch):
    nonces = []

    async def fail_twice(route, body, send):
        if route.channel_id == club.ann.user.dm_channel.id:
            nonces.append(body["nonce"])
            if len(nonces) < 3:
                raise simulator.error(503)
        return await send()

    simulator.intercept(monkeypatch, fail_twice)
    await break_backups(club)
    await club.env.advance_time(MINUTE)
    assert (len(dms()), len(nonces), len(set(nonces))) == (1, 3, 1)


async def test_a_database_that_cannot_be_used_neither_stops_nor_repeats_a_dm(club, dms, monkeypatch):
    async def full(*_):
        raise StoreError("database or disk is full")

    monkeypatch.setattr(facts, "set_fact", full)
    monkeypatch.setattr(facts, "fact", full)
    await break_backups(club)
    await club.env.advance_time(3 * HOUR)
    assert len(dms()) == 1


@pytest.mark.parametrize(
    ("harm", "button"), [("UPDATE matches SET position = 'Ann'", None), ("UPDATE log SET entry = 'Ann'", "History")]
)
async def test_a_damaged_row_is_told_with_no_name_and_passes_after_a_day_without(club, dms, harm, button):
    await club.fish(pace="slow")
    await club.skip_turns(1)
    await club.bot.db.write(harm)
    for _ in range(3):
        more = await club.tap(club.ann, club.table(), "More")
        if button:
            await club.tap(club.ann, more, button)
    [told] = dms()
    assert "little-big-monster check" in told
    assert [name for name in NAMES if name in told] == []
    await club.bot.db.write("DELETE FROM matches")
    await club.env.advance_time(23 * HOUR)
    assert dms() == []
    await club.env.advance_time(2 * HOUR)
    assert "no damaged data for a day" in dms()[0]


@pytest.mark.parametrize(("lasts", "expected"), [(MINUTE, []), (SYNC_GRACE_SECONDS + MINUTE, ["⚠", "✅"])])
async def test_commands_that_cannot_be_synced_are_told_unless_that_soon_passes(club, dms, monkeypatch, lasts, expected):
    errors = [simulator.error(403, 50001)]

    async def refuse(route, body, send):
        if errors and route.path.endswith("/commands"):
            raise errors[0]
        return await send()

    simulator.intercept(monkeypatch, refuse)
    await club.restart()
    await club.env.advance_time(lasts)
    errors.clear()
    await club.env.advance_time(HOUR)
    told = dms()
    assert [each[0] for each in told] == expected
    assert all("50001" in each for each in told[:1])


@pytest.mark.slow
async def test_a_disk_that_fills_is_told_a_week_ahead_though_the_bot_restarts_each_day(club, dms, monkeypatch):
    usage = shutil.disk_usage(".")
    told_at = {}
    for free in (1000, 900, 800, 700, 5000):
        monkeypatch.setattr("shutil.disk_usage", lambda _, free=free: usage._replace(free=free * MB))
        await club.restart()
        await club.bot.disk_watch.hourly.run()
        club.bot.disk_watch.hourly.cancel()
        await club.env.advance_time(DAY + 1)
        told_at[free] = dms()
    assert [len(told) for told in told_at.values()] == [0, 0, 0, 1, 1]
    assert "700 MB free, and fills by about 100 MB a day" in told_at[700][0]
    assert "has room again" in told_at[5000][0]


@pytest.mark.parametrize(
    ("free", "growth"), [([900], 0), ([900, 890, 300, 290], 10), ([900, 800, 5000, 4900], 100), ([100, 200], 0)]
)
def test_growth_is_that_of_an_ordinary_day(free, growth):
    assert daily_growth([Reading(day * DAY, each) for day, each in enumerate(free)]) == growth


@pytest.mark.sweep
@pytest.mark.parametrize("language", [*reversed(LANGUAGES)])
async def test_they_are_in_the_language_of_the_owners_last_table(club, dms, language):
    await club.fish(pace="slow")
    await club.style("text", language)
    for cause in Cause:
        club.bot.alerts.report(cause, "`" * 5000, free=1, daily=2)
    await club.env.advance_time(5)
    words = LANGUAGES[language]
    assert sorted(told.partition("\n")[0] for told in dms()) == sorted(
        words(f"owner.{cause}.trouble", free=1, daily=2) for cause in Cause
    )

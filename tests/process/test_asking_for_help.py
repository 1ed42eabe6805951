"""A real process tells its owner of trouble, and a monitor that it is well."""

import json

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.runtime.time import HOUR, MINUTE
from tests.loopback import Process, clock, payloads, until
from tests.process.portal import command, set_portal


def dms(discord, user):
    channel = discord.dms.get(user.id)
    return [payloads.message(each)["content"] for each in channel.messages.values()] if channel else []


@pytest.mark.slow
@pytest.mark.parametrize("is_a_teams", [False, True])
async def test_the_owner_hears_that_a_backup_failed_and_then_that_it_works(discord, room, tmp_path, is_a_teams):
    members = [{"user": payloads.user(each), "membership_state": 2, "role": "admin"} for each in (room.bob, room.ann)]
    team = {"id": "7", "name": "Hosts", "icon": None, "owner_user_id": str(room.ann.id), "members": members}
    owner = discord.add_user("team7") if is_a_teams else room.ann
    set_portal(discord, {}, owner=payloads.user(owner), team=team if is_a_teams else None)
    discord.add_sprites()
    (tmp_path / "backups").touch()
    async with Process(discord, tmp_path, target=clock.TARGET) as bot:
        await bot.online()
        [told] = await until(lambda: dms(discord, room.ann))
        assert "backup failed" in told
        assert "set BACKUP_DIR" in told
        (tmp_path / "backups").unlink()
        await bot.skip(HOUR)
        [passed] = await until(lambda: dms(discord, room.ann)[1:])
    assert "Backups work again" in passed
    assert list(discord.dms) == [room.ann.id]


@pytest.mark.slow
async def test_a_monitor_hears_once_a_minute_and_a_script_reads_the_status(discord, room, tmp_path):
    heard = []

    async def note(request):
        heard.append(request.path)
        return web.Response()

    discord.add_sprites()
    async with (
        RawTestServer(note) as monitor,
        Process(discord, tmp_path, target=clock.TARGET, HEARTBEAT_URL=str(monitor.make_url("/ping/abc"))) as bot,
    ):
        await bot.online()
        await room.move(await room.duel())
        await until(lambda: heard)
        status, output = await command(discord, tmp_path, "status", "--json")
        await bot.skip_in_steps(MINUTE)
        await until(lambda: len(heard) > 1)
    assert heard == ["/ping/abc"] * 2
    report = json.loads(output)
    assert (status, report["healthy"], report["bot"], report["playing"]) == (0, True, "connected", 1)
    assert report["last_7_days"] == {"players": 2, "games": 0, "puzzles": 0}

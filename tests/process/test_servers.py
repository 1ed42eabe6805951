"""`little-big-monster servers`, beside a running bot."""

import signal

import pytest

from tests.hosting.damage import execute, query, released_copy
from tests.loopback import Fault, Process, until
from tests.process.portal import command
from tests.process.room import Room

LIST = "GET users/@me/guilds"
GUILDS = "SELECT DISTINCT guild_id FROM players ORDER BY guild_id"


@pytest.fixture(autouse=True)
def list_of_servers(discord):
    discord.add_sprites()
    discord.rest.routes[LIST] = lambda _: [{"id": str(guild_id), "name": "Club"} for guild_id in discord.guilds]


@pytest.mark.slow
async def test_it_lists_and_then_deletes_only_those_that_removed_the_bot(discord, room, tmp_path):
    gone = Room(discord)
    async with Process(discord, tmp_path) as bot:
        await bot.online()
        table = await room.duel()
        await gone.duel()
        execute(bot.database, "INSERT INTO players (user_id, guild_id, name) VALUES (1, 7, 'Guest'), (1, 0, 'Alone')")
        del discord.guilds[gone.channel.guild_id]
        before = query(bot.database, GUILDS)

        status, listed = await command(discord, tmp_path, "servers")
        assert status == 0
        assert f"removed the bot: 1.\n  {gone.channel.guild_id} (matches: 1, players: 2)\n" in listed
        assert "never deleted.\n  7 (matches: 0, players: 1)\n" in listed

        discord.fault = lambda request: Fault(status=503) if request.route == "GET guilds/*" else None
        status, _ = await command(discord, tmp_path, "servers", "--delete")
        assert status == 1
        assert query(bot.database, GUILDS) == before

        discord.fault = lambda _: None
        status, deleted = await command(discord, tmp_path, "servers", "--delete")
        assert status == 0
        assert "players: 2): deleted." in deleted
        assert query(bot.database, GUILDS) == [(0,), (7,), (room.channel.guild_id,)]
        await room.move(table)
    assert "Traceback" not in bot.output


@pytest.mark.slow
async def test_a_match_that_was_just_played_stays_deleted(discord, room, tmp_path):
    gone = Room(discord)
    async with Process(discord, tmp_path) as bot:
        await bot.online()
        table = await gone.duel()
        for _ in range(3):
            await gone.move(table)
        channels = discord.guilds.pop(gone.channel.guild_id)
        _, output = await command(discord, tmp_path, "servers", "--delete")
        assert "players: 2): deleted." in output
        discord.guilds[gone.channel.guild_id] = channels
        assert await gone.tap(table).reply() is not table
        assert await bot.stop() == 0  # It writes whatever it has kept back.
    assert query(bot.database, "SELECT id FROM matches UNION SELECT name FROM players") == []


@pytest.mark.slow
async def test_it_deletes_nothing_on_a_wrong_list_or_with_another_applications_token(discord, room, bot, tmp_path):
    await room.duel()
    discord.rest.routes[LIST] = lambda _: []
    _, output = await command(discord, tmp_path, "servers", "--delete")
    assert "the bot is there after all" in output
    discord.guilds.clear()
    execute(bot.database, "UPDATE facts SET value = '123' WHERE name = 'application'")
    status, output = await command(discord, tmp_path, "servers", "--delete")
    assert status == 2
    assert "belongs to application 123" in output
    assert query(bot.database, "SELECT count(*) FROM matches") == [(1,)]


async def test_it_does_not_upgrade_a_database_that_an_earlier_release_may_be_using(discord, tmp_path):
    before = released_copy(tmp_path / "bot.db").read_bytes()
    status, output = await command(discord, tmp_path, "servers")
    assert status == 2
    assert "start the bot once" in output
    assert (tmp_path / "bot.db").read_bytes() == before


@pytest.mark.slow
async def test_beside_a_running_bot_the_command_itself_writes_nothing(discord, room, bot, tmp_path):
    gone = "SELECT 1 FROM servers WHERE guild_id = 7"
    execute(bot.database, "INSERT INTO servers (guild_id, style) VALUES (7, 'text')")
    bot.signal(signal.SIGSTOP)
    async with Process(discord, tmp_path, "servers", "--delete") as deleting:
        await until(lambda: list(tmp_path.glob("backups/erasures-*")) or not deleting.running)
        await deleting.run_for(1)
        assert query(bot.database, gone)
        bot.signal(signal.SIGCONT)
        assert await deleting.ended() == 0
    assert "deleted." in deleting.output
    assert not query(bot.database, gone)

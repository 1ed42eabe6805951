import pytest

from tests.loopback import TOKEN, Discord, Fault, Process, until
from tests.process.room import Room, revision

SYNC = "PUT applications/*/commands"


async def test_it_logs_in_and_prints_the_invite_link(discord, bot):
    assert "Logged in as Little Big Monster" in bot.output
    assert f"https://discord.com/oauth2/authorize?client_id={discord.bot.id}&scope=bot+applications" in bot.output
    assert TOKEN not in bot.output


@pytest.mark.sweep
@pytest.mark.parametrize("by", ["rest", "gateway"])
async def test_a_rejected_token_ends_it_with_one_sentence(discord, tmp_path, by):
    token = "a.wrong.token" if by == "rest" else TOKEN
    discord.gateway.refuse_with = 4004
    async with Process(discord, tmp_path, DISCORD_TOKEN=token) as bot:
        await until(lambda: discord.bot_requests["GET users/@me" if by == "rest" else "GET gateway/bot"])
        assert await bot.ended(5) == 2
    greeting_lines = 4 if by == "gateway" else 0  # The gateway comes after the invite link.
    [sentence] = bot.output.splitlines()[greeting_lines:]
    assert sentence.startswith("Discord rejected the token")
    assert token not in bot.output


@pytest.mark.slow
@pytest.mark.parametrize("route", ["GET users/@me", "GET gateway/bot"])
async def test_an_outage_at_login_ends_it_with_a_status_that_invites_a_restart(discord, tmp_path, route):
    discord.fault = lambda request: Fault(status=503) if request.route == route else None
    async with Process(discord, tmp_path) as bot:
        await until(lambda: discord.bot_requests[route])
        assert await bot.ended(5) == 1
    assert bot.output.splitlines()[-1].startswith("Discord could not be reached")
    assert "Traceback" not in bot.output


async def test_a_second_bot_on_the_same_database_is_refused(discord, room, bot, tmp_path):
    async with Process(discord, tmp_path) as second:
        assert await second.ended() == 2
    [sentence] = second.output.splitlines()
    assert "already running" in sentence
    assert discord.bot_requests["GET oauth2/applications/@me"] == 1
    await room.move(await room.duel())


@pytest.mark.slow
async def test_commands_are_synced_only_when_discord_does_not_have_them(discord, bot):
    async def syncs_after_a_restart():
        await bot.stop()
        discord.gateway.forget_sessions()
        bot.start()
        await bot.online()
        return discord.bot_requests[SYNC]

    assert {"lbf", "monster"} < {command["name"] for command in discord.commands}
    assert await syncs_after_a_restart() == 1
    discord.commands.pop()
    assert await syncs_after_a_restart() == 2


def with_a_changed_command():
    from bot.__main__ import main
    from bot.cogs.games import Games

    Games.board.description = "Something else"
    Games.board._locale_description = None
    main()


@pytest.mark.slow
async def test_commands_are_synced_when_one_has_changed(discord, bot, tmp_path):
    await bot.stop()
    discord.gateway.forget_sessions()
    async with Process(discord, tmp_path, target="tests.process.test_starting:with_a_changed_command") as changed:
        await changed.online()
    assert discord.bot_requests[SYNC] == 2


@pytest.mark.slow
async def test_it_runs_as_many_shards_as_discord_asks_for(tmp_path):
    async with Discord(shards=2) as discord:
        rooms = [Room(discord, shard) for shard in (0, 1)]
        async with Process(discord, tmp_path) as bot:
            await bot.online()
            for room in rooms:
                await room.move(await room.duel())
            assert discord.gateway.counts["identify"] == 2
            assert await bot.stop(seconds=5) == 0


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["cut", "close", "reconnect"])
async def test_a_click_made_while_the_gateway_is_down_is_played_on_resuming(discord, room, bot, how):
    table = await room.duel()
    discord.gateway.drop(how)
    await room.tap(table).reply()
    assert revision(table) == 1
    assert discord.gateway.counts == {"identify": 1, "resume": 1}


@pytest.mark.slow
async def test_a_name_that_the_console_cannot_show_is_still_printed(tmp_path):
    async with Discord(name="Рыба 🐟") as discord, Process(discord, tmp_path, PYTHONIOENCODING="cp1252") as bot:
        await bot.online()
        assert await bot.stop() == 0
    assert r"Logged in as \u0420" in bot.output

"""A database belongs to one application. Here, the database is changed to look like another application's."""

import pytest

from tests.hosting.damage import execute, query
from tests.loopback import Process, until
from tests.loopback.things import APPLICATION_ID

RECORDED = "SELECT value FROM facts WHERE name = 'application'"
NO_ID = "DELETE FROM facts WHERE name = 'application';"
NO_EMOJI = "DELETE FROM facts WHERE name = 'emoji';"
ELSEWHERE = "UPDATE matches SET guild_id = 4194304;"


@pytest.fixture
async def table(discord, room, bot):
    """The table of a live match. The bot has uploaded its emoji, and is stopped."""
    table = await room.duel()
    await until(lambda: query(bot.database, "SELECT 1 FROM facts WHERE name = 'emoji'"))
    await bot.stop()
    discord.gateway.forget_sessions()
    return table


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        "UPDATE facts SET value = '123' WHERE name = 'application';",
        NO_ID + "UPDATE facts SET value = '[1, 2]' WHERE name = 'emoji';",
        NO_ID + NO_EMOJI,
    ],
    ids=["by its id", "by its emoji", "by its servers"],
)
async def test_another_applications_database_is_refused_unless_the_move_is_meant(discord, bot, table, tmp_path, change):
    execute(bot.database, change + ELSEWHERE)
    before = bot.database.read_bytes()
    requests = discord.bot_requests.copy()

    async with Process(discord, tmp_path) as refused, Process(discord, tmp_path, "check") as check:
        assert await refused.ended() == 2
        assert await check.ended() == 1
    [sentence] = refused.output.splitlines()
    assert "--new-application" in sentence
    assert f"Login: PROBLEM. {sentence}" in check.output
    assert bot.database.read_bytes() == before
    assert [route for route in discord.bot_requests - requests if not route.startswith("GET")] == []

    async with Process(discord, tmp_path, "run", "--new-application") as moved:
        await moved.online()
    assert query(bot.database, RECORDED) == [(str(APPLICATION_ID),)]


@pytest.mark.slow
@pytest.mark.parametrize("change", [NO_ID, NO_ID + NO_EMOJI], ids=["by its emoji", "by its servers"])
async def test_its_own_database_is_recognised_without_an_id(room, bot, table, change):
    execute(bot.database, change)
    bot.start()
    await bot.online()
    await room.move(table)
    assert query(bot.database, RECORDED) == [(str(APPLICATION_ID),)]

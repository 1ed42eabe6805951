"""The first start, which uploads the sprites."""

import pytest

from bot.ui import sprites
from tests.loopback import Fault, Process, until
from tests.process.room import stored

UPLOAD = "POST applications/*/emojis"


def without_one(discord):
    discord.add_sprites()
    discord.emoji.popitem()


async def test_progress_is_logged(discord, tmp_path):
    discord.add_sprites()
    while len(discord.emoji) > 490:
        discord.emoji.popitem()
    total = len(sprites.images())
    async with Process(discord, tmp_path) as bot:
        await until(lambda: f"Uploaded {total} of {total} sprites" in bot.output)
    assert f"Uploaded 500 of {total} sprites" in bot.output


@pytest.mark.slow
@pytest.mark.parametrize(("route", "applied"), [(UPLOAD, False), (UPLOAD, True), ("GET applications/*/emojis", False)])
async def test_a_passing_error_is_tried_again_soon_and_uploads_nothing_twice(discord, tmp_path, route, applied):
    without_one(discord)
    faults = [Fault(status=503, applied=applied)]
    discord.fault = lambda request: faults.pop() if faults and request.route == route else None
    async with Process(discord, tmp_path) as bot:
        await bot.online()
        await until(lambda: stored(bot, "SELECT 1 FROM facts WHERE name = 'emoji'"))
    assert not faults
    assert len(discord.emoji) == len(sprites.images())
    assert "WARNING" not in bot.output


@pytest.mark.slow
async def test_a_refusal_is_not_tried_again_soon(discord, tmp_path):
    without_one(discord)
    discord.fault = lambda request: Fault(status=403) if request.route == UPLOAD else None
    async with Process(discord, tmp_path) as bot:
        await until(lambda: "in an hour" in bot.output)
    assert discord.bot_requests[UPLOAD] == 1

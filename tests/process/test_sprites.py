"""The first start, which uploads the sprites."""

import pytest

from bot.ui import sprites
from tests.loopback import Fault, Process, clock, until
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
    assert bot.output.count("WARNING") == bot.output.count("Uploading the sprites must wait") == 1


@pytest.mark.slow
async def test_a_refusal_is_logged_once_and_tried_again_ever_more_slowly(discord, tmp_path):
    without_one(discord)
    discord.fault = lambda request: Fault(status=403) if request.route == UPLOAD else None
    async with Process(discord, tmp_path, target=clock.TARGET) as bot:
        await until(lambda: "Uploading the sprites must wait" in bot.output)
        await bot.skip_in_steps(400)
    assert 3 <= discord.bot_requests[UPLOAD] <= 6
    assert bot.output.count("WARNING") == 1

import pytest

from tests.loopback import Discord, Process
from tests.process.room import Room


@pytest.fixture
async def discord():
    async with Discord() as discord:
        discord.rest.answer_within = 10  # A busy machine must not fail a test that is about something else.
        yield discord
    assert not discord.unknown_routes


@pytest.fixture
def room(discord):
    return Room(discord)


@pytest.fixture
def target():
    return "bot.__main__:main"


@pytest.fixture
async def bot(discord, room, target, tmp_path):
    """Online. It may log no error."""
    discord.add_sprites()
    async with Process(discord, tmp_path, target=target, COMPUTER_WORKERS="1") as bot:
        await bot.online()
        yield bot
    assert "ERROR" not in bot.output
    assert "Traceback" not in bot.output

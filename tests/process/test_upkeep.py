from tests.loopback import Process, until
from tests.process.room import revision, stored


async def test_check_runs_beside_the_bot(discord, room, bot, tmp_path):
    table = await room.duel()
    await room.move(table)
    async with Process(discord, tmp_path, "check") as check:
        assert await check.ended() == 0, check.output
    assert "all its matches (1) replay" in check.output
    assert "oauth2/authorize" in check.output
    await room.move(table)


async def test_a_backup_taken_beside_the_bot_can_be_played_on(discord, room, bot, tmp_path):
    table = await room.duel()
    await room.move(table)
    async with Process(discord, tmp_path, "backup", "copy.db") as backup:
        assert await backup.ended() == 0, backup.output
    await room.move(table)
    await room.move(table)
    await bot.stop()
    discord.gateway.forget_sessions()
    async with Process(discord, tmp_path, DATABASE_PATH=str(tmp_path / "copy.db")) as restored:
        await restored.online()
        await until(lambda: revision(table) == 1)
        await room.move(table)
        assert stored(restored, "SELECT revision FROM matches") == [(2,)]

import pytest

from tests.hosting import damage
from tests.loopback import Process, until
from tests.process.room import revision

REMEDY = "little-big-monster rescue"


async def stop(discord, bot):
    await bot.stop()
    discord.gateway.forget_sessions()


@pytest.mark.slow
async def test_a_page_that_every_match_needs_stops_it_and_the_game_goes_on_after_a_rescue(discord, room, bot, tmp_path):
    table = await room.duel()
    await room.move(table)
    await stop(discord, bot)
    damage.zero_roots(bot.database, "seats")

    async with Process(discord, tmp_path) as refused:
        assert await refused.ended() == 2
    [sentence] = refused.output.splitlines()
    assert REMEDY in sentence

    async with Process(discord, tmp_path, "rescue", "new.db") as rescue:
        assert await rescue.ended() == 0, rescue.output
    async with Process(discord, tmp_path, DATABASE_PATH=str(tmp_path / "new.db")) as rescued:
        await rescued.online()
        await room.move(table)
    assert revision(table) == 2


@pytest.mark.slow
async def test_a_page_of_finished_matches_stops_no_live_one_and_is_reported_once(discord, room, bot):
    table = await room.duel()
    await stop(discord, bot)
    finished = "status = 'finished', ended_at = 1, wake_at = NULL"
    [(wake_at,)] = damage.query(bot.database, "SELECT wake_at FROM matches")
    damage.query(bot.database, f"UPDATE matches SET {finished}")
    damage.add_finished_matches(bot.database, 60)
    live = "status = 'playing', ended_at = NULL, wake_at = ?"
    damage.query(bot.database, f"UPDATE matches SET {live} WHERE id NOT LIKE 'old%'", (wake_at,))
    damage.query(bot.database, "UPDATE seats SET live = 0 WHERE match_id LIKE 'old%'")
    pages = damage.pages_of(bot.database)
    [number] = [number for number, page in pages.items() if damage.holds_row(page, "old0000030")]
    damage.write_zeroed(bot.database, pages, number)

    bot.start()
    await bot.online()
    await room.move(table)
    for _ in range(3):
        await discord.click(room.ann, table, "1:old0000030:0:more:").reply()
    await until(lambda: REMEDY in bot.output)
    assert bot.output.count("WARNING bot.") == 1
    await room.move(table)

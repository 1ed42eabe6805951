from random import Random
from unittest.mock import AsyncMock

from bot.store import people, servers
from bot.store.database import Database


async def test_erasing_leaves_no_stale_copy_where_pages_were_split(tmp_path):
    await (db := Database(tmp_path / "a.db")).open()
    rng = Random(0)
    crowd = [(rng.getrandbits(62) | 1 << 62, f"Name{number:05}") for number in range(3000)]
    async with db.transaction() as transaction:
        await people.remember(transaction, 1, crowd)
        await people.remember(transaction, 1, [(user, name + "!" * rng.randrange(20)) for user, name in crowd])

    async def stored():
        assert await db.empty_wal()
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    before = await stored()
    # An id stands once in the table and once in its index, and a name once. Any more are stale copies.
    copied = [
        (user, name) for user, name in crowd if before.count(user.to_bytes(8)) > 2 or before.count(name.encode()) > 1
    ]
    erased = (copied + crowd)[:10]
    for user, _ in erased:
        assert await people.erase(db, user, 0, (), AsyncMock())
    after = await stored()
    assert [name for user, name in erased if user.to_bytes(8) in after or name.encode() in after] == []
    assert (await db.read("SELECT count(*) FROM players"))[0][0] == len(crowd) - len(set(erased))
    await db.close()


async def test_deleting_a_server_leaves_none_of_its_names_in_the_files(tmp_path):
    await (db := Database(tmp_path / "a.db")).open()
    async with db.transaction() as transaction:
        for number in range(300):
            await people.remember(transaction, 1, [(number, f"Gone{number}")])
            await people.remember(transaction, 2, [(number, f"Stays{number}")])
    await servers.delete(db, 1, now=0)
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    await db.close()
    assert stored.count(b"Gone") == 0
    assert stored.count(b"Stays") == 300

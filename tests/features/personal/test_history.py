"""What `/stats` has of the past."""

import io

import pytest
from PIL import Image

from bot.store.database import Database
from bot.store.matches import finished_by
from tests import simulator
from tests.club import Club, buttons, labels, text, words
from tests.diagrams import lbf
from tests.features.events.evening import Evening
from tests.features.training.test_puzzle import solve
from tests.hosting.damage import query, released_copy, upgrade


async def rated_game(club, loser):
    await club.skip_to_and_fro(await club.fish(lbf("Sd1")), 6)
    await club.resign(loser)
    await club.env.advance_time(60)
    return await club.match()


def rating_of(match, who):
    return match.seats[match.original_seat_of(who.id)].rating


async def test_the_graph_has_each_rating_in_order(club):
    assert labels(await club.slash(club.ann, "stats")) == ["Last games"]
    games = [await rated_game(club, loser) for loser in (club.bob, club.bob, club.ann)]
    ratings = [1000, *(rating_of(match, club.ann) for match in games)]
    stats = await club.slash(club.bob, "stats", player=club.ann)
    assert "Against you: 2 wins, 1 loss" in text(stats)
    await club.tap(club.bob, stats, "Rating graph")
    graph = club.private(club.bob)[-1]
    assert text(graph).endswith(f"\n{ratings[-1]}, provisional after 3 rated games")
    assert ", ".join(map(str, ratings)) in graph.attachments[0].description
    assert Image.open(io.BytesIO(club.file(graph))).size == (900, 360)
    ratings += [rating_of(await rated_game(club, club.bob), club.ann) for _ in range(2)]
    await club.tap(club.bob, stats, "Rating graph")
    assert f"1000 to {ratings[-1]} in the last 5 rated games; best {max(ratings)}" in text(club.private(club.bob)[-1])


@pytest.mark.slow
async def test_the_last_games_lead_to_replay_and_review_and_practice_is_private(club):
    for loser in (club.bob, club.ann, club.bob):
        await rated_game(club, loser)
    await club.slash(club.ann, "practice", game="monster")
    await club.resign(club.ann)
    await solve(club, club.ann, "lbf")
    listing = await club.tap(club.ann, await club.slash(club.ann, "stats"), "Last games")
    told = words(listing).splitlines()
    assert told[1::2] == ["Lost against **Computer** (easy)", "Won against **Bob**", "Lost against **Bob**"]
    assert told[2].endswith("practice · did not count")
    for each in buttons(listing, "replay"):
        assert "Replay · step 0" in text(await club.tap(club.ann, listing, custom_id=each["custom_id"]))
    await club.tap(club.ann, listing, "Earlier")
    assert labels(listing) == ["Replay", "Review", "Later"]
    await club.tap(club.ann, listing, "Review")
    assert any("chance of winning" in text(each) for each in club.private(club.ann))
    others = await club.tap(club.cy, await club.slash(club.cy, "stats", player=club.ann), "Last games")
    assert labels(others) == ["Replay", "Review"] * 3
    assert "practice" not in text(others)


async def test_puzzles_are_shown_to_their_solver_alone(club):
    await solve(club, club.ann, "lbf")
    await solve(club, club.ann, "monster")
    assert "**Puzzles:** 2 solved\n-# 🔥 Streak: 1 day" in text(await club.slash(club.ann, "stats"))
    assert "Puzzles" not in text(await club.slash(club.bob, "stats", player=club.ann))


async def test_event_places_are_those_of_the_podium(club):
    evening = Evening(club)
    await evening.start(minutes=5, name="*Cup*")
    await evening.resign(club.bob, turns=1)
    assert "Latest events" not in text(await club.slash(club.ann, "stats"))
    await evening.wait(600)
    assert (await evening.stored()).outcome == "played"
    shown = text(await club.slash(club.cy, "stats", player=club.ann))
    assert "Place 1 of 2" in shown
    assert simulator.reads_as(shown, "*Cup*")
    assert "Place" not in text(await club.slash(club.cy, "stats", player=club.bob))


@pytest.mark.slow
async def test_in_a_dm_each_server_has_its_record(club):
    matches = [await rated_game(club, club.bob)]
    for _ in range(3):
        other = Club(club.env, club.settings)
        other.people[0] = other.ann = other.guild.add_member(club.ann.user)
        await club.env.settle()
        matches.append(await rated_game(other, other.ann))
    stats = await club.slash(club.ann.user, "stats")
    assert f"**Club**\nLittle Big Fish · **{rating_of(matches[0], club.ann)}** (provisional) · 1 win, 0 losses" in text(
        stats
    )
    assert text(stats).count("0 wins, 1 loss") == 1
    assert "No game" not in text(stats)
    await club.tap(club.ann.user, stats, "Next")
    assert labels(stats) == ["Graph: Club", "Graph: Club", "Back"]
    _, graph = buttons(stats, "rating_graph")
    await club.tap(club.ann.user, stats, custom_id=graph["custom_id"])
    assert f"{rating_of(matches[-1], club.ann)}, prov" in text(club.private(club.ann, club.ann.user.dm_channel)[-1])
    forged = await club.forge(club.bob, await club.slash(club.bob, "stats"), graph["custom_id"])
    assert "only their own" in text(forged)


async def test_stats_does_no_more_work_for_someone_with_many_games(club):
    """Counted in steps of SQLite's virtual machine."""
    match = await rated_game(club, club.bob)
    db = club.bot.db

    async def steps_after_copies(first, last):
        columns = [row["name"] for row in await db.read("SELECT name FROM pragma_table_info('matches')")]
        seat_columns = [row["name"] for row in await db.read("SELECT name FROM pragma_table_info('seats')")]
        async with db.transaction() as transaction:
            for table, (key, *others) in (("matches", columns), ("seats", seat_columns)):
                sql = f"INSERT INTO {table} SELECT ?, {', '.join(others)} FROM {table} WHERE {key} = ?"
                await transaction.write_many(sql, [(f"copy{number}", match.id) for number in range(first, last)])
        steps = []
        await db._reader.set_progress_handler(lambda: steps.append(1), 10)
        await club.tap(club.ann, await club.slash(club.ann, "stats"), "Last games")
        await club.slash(club.ann.user, "stats")
        await db._reader.set_progress_handler(None, 0)
        return len(steps)

    few = await steps_after_copies(0, 50)
    assert 0 < await steps_after_copies(50, 1000) < 1.1 * few


async def test_the_games_of_an_earlier_release_are_among_the_last_games(tmp_path):
    path = await upgrade(released_copy(tmp_path / "old.db"))
    sql = """SELECT user_id, players.guild_id, group_concat(match_id) FROM seats JOIN players ON players.id = player
             JOIN matches ON matches.id = match_id WHERE status = 'finished' GROUP BY player"""
    played = query(path, sql)
    assert played
    async with Database(path) as db:
        for user_id, guild_id, ids in played:
            assert {row["id"] for row in await finished_by(db, user_id, guild_id, 30)} == set(ids.split(","))

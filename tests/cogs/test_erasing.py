"""What erasure reaches on Discord, and what the export holds."""

import json

import pytest

from tests import simulator
from tests.club import text


async def erase(club, who):
    """Returns the confirmation's text. It is asked for on the server, wherever the person has played."""
    question = await club.tap(who, await club.slash(who, "privacy"), "Erase")
    asked = text(question)
    await club.tap(who, question, "Yes, erase everything")
    assert "are erased" in text(question)
    return asked


def traces(club, channel, who):
    shown = [text(message) for message in simulator.stored(club.env, channel)]
    return [each for each in shown if who.name in each or str(who.id) in each]


@pytest.mark.usefixtures("both_speeds")
async def test_the_table_and_the_ping_of_a_game_in_a_dm_lose_the_name(club):
    there = club.away(simulator.Away.FRIENDS)
    await there.fish()
    await there.resign(there.bob)
    assert len(traces(club, there.channel, club.ann)) == 2
    assert "“used /lbf” line" in await erase(club, club.ann)
    assert traces(club, there.channel, club.ann) == []
    assert "Former player wins" in text(there.table())


async def test_the_opponents_open_panel_of_a_finished_game_loses_the_name(club):
    await club.monsters()
    panel = await club.slash(club.bob, "hand")
    await club.resign(club.bob)
    assert "Ann" in text(panel)
    await erase(club, club.ann)
    assert traces(club, club.channel, club.ann) == []


@pytest.mark.parametrize("finished", [False, True])
async def test_a_table_in_the_bots_dm_and_a_practice_panel_are_removed(club, finished):
    ann = club.ann.user
    await club.slash(ann, "lbf start")
    if finished:
        await club.tap(ann, await club.slash(ann, "resign"), "Yes, resign")
    await club.slash(club.ann, "practice", game="monster")
    assert traces(club, ann.dm_channel, ann)
    await erase(club, club.ann)
    assert traces(club, ann.dm_channel, ann) == traces(club, club.channel, ann) == []


@pytest.mark.parametrize("cause", ["erasure", "a wish lapses"])
async def test_a_finished_table_that_was_deleted_stays_deleted(club, cause):
    await club.fish(pace="daily" if cause == "erasure" else "live")
    await club.resign(club.bob)
    await club.tap(club.ann, club.table(), "Rematch")
    simulator.delete(club.env, club.channel, club.table())
    if cause == "erasure":
        await erase(club, club.ann)
    await club.env.advance_time(900)
    assert club.public() == []


async def test_only_games_are_counted_as_resigned(club):
    await club.slash(club.ann, "learn", game="lbf")
    await club.slash(club.ann, "puzzle", game="lbf")
    assert "resign" not in text(await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Erase"))
    await club.slash(club.ann, "practice", game="lbf")
    assert "resign 1 game " in await erase(club, club.ann)


async def test_the_export_has_each_matchs_language_pace_and_purpose_and_the_rating_as_shown(club):
    await club.fish(pace="daily")
    await club.play_turns(2)
    await club.resign(club.bob)
    await club.slash(club.ann, "learn", game="monster")
    data = json.loads(club.file(await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")))
    assert {(each["language"], each["pace"], each["purpose"]) for each in data["matches"]} == {
        ("en-US", "daily", None),
        ("en", "slow", "lesson"),
    }
    assert [each["rating"] for each in data["ratings"]] == [1105]

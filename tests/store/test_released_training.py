"""Puzzles, practice and a review that were open in release 2, with the buttons of their panels tapped afterwards."""

import json

import pytest

from bot.features.training import store
from rules_engine import puzzles
from tests import solitary
from tests.club import buttons, text
from tests.features.training.test_puzzle import play_on, today
from tests.promises.test_interface import UNEXPECTED, UNKNOWN
from tests.store.rehousing import restart_on
from tests.store.release import RELEASED

DATABASE = RELEASED / "2-training.db"
FACTS = json.loads(DATABASE.with_suffix(".json").read_text())
PANELS = FACTS["panels"]


@pytest.fixture(autouse=True)
async def upgraded(club):
    await club.advance_to(FACTS["written_at"] + 60)
    await restart_on(club, DATABASE)


async def tap(club, name, ending):
    """Returns the panel's person, and the message on which they tapped its button."""
    who = getattr(club, PANELS[name]["person"].lower())
    [custom_id] = [each for each in PANELS[name]["buttons"] if each.endswith(ending)]
    panel = await club.slash(who, "help")
    await club.forge(who, panel, custom_id)
    return who, panel


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("name", PANELS)
async def test_every_button_is_understood(club, name):
    for custom_id in PANELS[name]["buttons"]:
        who, _ = await tap(club, name, custom_id)
        said = " ".join(text(each) for each in club.private(who))
        assert [words for words in (UNKNOWN, UNEXPECTED, "no record") if words in said] == []


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "ending", "count"), [("lbf", "look:a1", 2), ("monster", "look:2o", 3)])
async def test_a_try_under_way_is_finished_at_its_old_puzzle_and_carries_the_streak_on(club, game, ending, count):
    ann, panel = await tap(club, f"{game} puzzle", ending)
    tried = await store.try_in(club.bot.db, match_of(f"{game} puzzle"))
    assert (tried.puzzle.count, tried.difficulty) == (count, 6)
    assert tried.position != today(club, game).position
    assert "Streak: 2 days" in text(panel)
    panel = await club.slash(ann, "puzzle", game=game)
    while (match := await club.bot.matches.get(match_of(f"{game} puzzle"))).live:
        so_far = (await club.bot.matches.full_history(match)).moves
        move = next(each for each in match.state.moves() if puzzles.judge(tried.puzzle, [*so_far, each]) != "failed")
        await solitary.play(club, ann, panel, move)
    assert "Solved!" in text(panel)
    assert "Streak: 3 days" in text(panel)


def match_of(name):
    return PANELS[name]["buttons"][0].split(":")[1]


async def test_a_failed_try_is_tried_again_and_its_miss_still_counts(club):
    bob, panel = await tap(club, "failed puzzle", "retry_puzzle:")
    await play_on(club, bob, panel, "monster", ("solved", "open"))
    await club.tap(bob, panel, "Share")
    assert "in 2 tries" in text(club.public()[-1])


async def test_a_solved_puzzle_stays_solved(club):
    await tap(club, "solved puzzle", "share_puzzle:")
    assert "in 1 try.\n-# 🔥 Streak: 1 day" in text(club.public()[-1])
    assert "You have solved" in text(await club.slash(club.cy, "puzzle", game="lbf"))


async def test_a_solution_is_played_through(club):
    _, panel = await tap(club, "solution", "retry_puzzle:")
    assert "The solution: **" in text(panel)


async def test_practice_and_a_try_at_a_turning_point_go_on(club):
    _, panel = await tap(club, "practice", "look:10r")
    assert buttons(panel, "play")
    who, panel = await tap(club, "try", "look:a4")
    await solitary.play(club, who, panel, "a4-c4", "c4-d4")
    assert f"{who.name} wins" in text(panel)
    assert "from a set position" in text(panel)

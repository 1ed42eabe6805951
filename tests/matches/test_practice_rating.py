"""The private rating of practice."""

import json

import pytest

from bot.matches.results import practice
from bot.matches.results.practice import LEVEL_RATINGS
from tests import solitary
from tests.club import text, words
from tests.diagrams import lbf


async def lose(club, level, turns=2, aided=False):
    """Ann resigns a game of Go Monster! Returns its panel."""
    panel = await club.slash(club.ann, "practice", game="monster", computer=level, side="first")
    played = 0
    while played < turns:
        match = await solitary.live_match(club, club.ann)
        match, _ = await club.bot.matches.play(match.id, club.ann.id, match.state.moves()[:1], None)
        played += match.change.turn_passed
        await club.env.settle()
    if aided:
        await club.bot.matches.note_aid(match.id)
    await club.resign(club.ann)
    return panel


async def rating(club, game="monster"):
    return await practice.rating_of(club.bot.db, club.ann.id, game)


async def test_a_first_win_starts_above_that_level_and_the_next_is_proposed(club):
    panel = await club.slash(club.ann, "practice", game="lbf")
    await solitary.beat_the_computer(club, club.ann, panel)
    assert "provisional rating 780 in practice" in words(panel)
    await club.restart()
    stats = text(await club.slash(club.ann, "stats"))
    assert "Practice rating: **780** (provisional), nearest to **casual**" in stats
    assert "not rated" not in stats
    assert await rating(club, "monster") is None
    await club.slash(club.ann, "practice", game="lbf")
    assert {seat.computer for seat in (await solitary.live_match(club, club.ann)).seats} == {None, "casual"}


async def test_losses_lower_it_by_less_each_time_and_a_lower_level_is_proposed(club):
    hard = LEVEL_RATINGS["monster"]["hard"]
    await lose(club, "hard")
    assert await rating(club) == (hard - 180, 1)
    await lose(club, "hard")
    assert await rating(club) == (hard - 180 - 47, 2)  # A stake of 180, and a chance of 26% at 180 points below.
    assert await practice.proposed_level(club.bot.db, club.ann.id, "monster") == "casual"


@pytest.mark.parametrize("how", [{"aided": True}, {"turns": 1}])
async def test_an_aided_game_or_a_short_one_does_not_count(club, how):
    assert "rating" not in text(await lose(club, "easy", **how))
    assert await rating(club) is None


async def test_a_game_from_a_set_position_does_not_count(club):
    panel = await club.slash(club.ann, "practice", position=str(lbf("La1,Lc1,Md1", "Sa6,Sf6")), computer="easy")
    await solitary.beat_the_computer(club, club.ann, panel)
    assert await rating(club, "lbf") is None


async def test_it_is_private_and_is_exported_and_erased(club):
    panel = await lose(club, "easy")
    await club.monsters()
    await club.skip_turns(2)
    await club.resign(club.bob)
    assert "Practice rating: **420**" in text(await club.slash(club.ann, "stats"))
    assert "Practice" not in text(await club.slash(club.bob, "stats", player=club.ann))
    assert "420" not in text(await club.slash(club.bob, "leaderboard", game="monster"))
    await club.tap(club.ann, panel, "Share")
    assert "420" not in text(club.public()[-1])
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    assert 420 in [match["rating"] for match in json.loads(club.file(club.private(club.ann)[-1]))["matches"]]
    await club.erase(club.ann)
    assert await rating(club) is None

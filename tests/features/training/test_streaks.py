"""What brings people back to the day's puzzles: the boards, yesterday's solvers, and streaks."""

from datetime import date

import pytest

from bot.features.training import daily_screens
from bot.features.training.tries import DayResults, PuzzleRecord, Solver
from bot.locales import LANGUAGES
from bot.ui.screen import MAX_TEXT, characters
from tests.club import labels, text
from tests.features.training.test_daily_post import DAY, posts, share, turn_on
from tests.features.training.test_puzzle import solve


async def streaks(club):
    board = await club.slash(club.eve, "leaderboard")
    await club.tap(club.eve, board, "Puzzles")
    return board


@pytest.mark.parametrize(
    ("style", "sign", "count"), [("sprites", "<:", 36 + 81), ("unicode", "\n", 15), ("text", "```", 4)]
)
async def test_the_post_shows_both_boards(club, style, sign, count):
    await club.style(style)
    await turn_on(club)
    assert text(posts(club)[0]).count(sign) >= count


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_longest_post_fits_a_message(club, language):
    await club.style("sprites", language)
    name = "*" * 32
    solvers = [Solver(game, name, PuzzleRecord(99, True, "solved", 999)) for game in ("lbf", "monster")] * 50
    options = club.bot.delivery.styles.of_server(club.guild.id)
    screen = daily_screens.announcement(date(2027, 1, 1), DayResults(solvers, [name] * 50, 999), options)
    assert characters(screen) <= MAX_TEXT


async def test_it_names_yesterdays_sharers_and_counts_the_servers_streak(club):
    await turn_on(club)
    await share(club, club.ann, await solve(club, club.ann, "monster"))
    await solve(club, club.bob, "monster")
    await club.env.advance_time(DAY)
    [post] = posts(club)
    assert "streak: 1 day\n-# Solved yesterday by Ann\n" in text(post)
    await solve(club, club.cy, "monster")
    await club.env.advance_time(DAY)
    assert "streak: 2 days" in text(posts(club)[0])
    assert "yesterday" not in text(posts(club)[0])
    await club.env.advance_time(DAY)
    assert "streak" not in text(posts(club)[0])


@pytest.mark.parametrize("how", ["erase", "bar"])
async def test_yesterdays_name_can_be_taken_off(club, how):
    await turn_on(club)
    await share(club, club.ann, await solve(club, club.ann, "monster"))
    await club.env.advance_time(DAY)
    await getattr(club, how)(club.ann)
    await club.env.advance_time(11)
    assert "Ann" not in text(posts(club)[0])
    assert "Ann" not in text(await streaks(club))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("someone_writes", [False, True])
async def test_it_replaces_yesterdays_unless_someone_has_written(club, someone_writes, restarts):
    await turn_on(club)
    [first] = posts(club)
    if someone_writes:
        await club.ann.send(club.channel, "Hard one")
    if restarts:
        await club.restart()
    await club.env.advance_time(DAY)
    assert [post.id == first.id for post in posts(club)] == ([True, False] if someone_writes else [False])


async def test_the_board_lists_the_unbroken_streaks_of_those_who_have_shared_here(club):
    for who in (club.ann, club.bob, club.dee):
        await share(club, who, await solve(club, who, "monster"))
    for solvers in ([club.ann], [club.ann, club.bob, club.cy]):
        await club.env.advance_time(DAY)
        for who in solvers:
            await solve(club, who, "monster")
    _, *listed, _ = text(await streaks(club)).splitlines()
    assert listed == ["`1` Ann · **3** days in a row", "`2` Bob · **1** day in a row"]


async def test_a_board_with_no_rated_games_offers_find(club):
    board = await club.slash(club.ann, "leaderboard")
    assert "Any" in labels(await club.tap(club.ann, board, "Find a Little Big Fish game"))

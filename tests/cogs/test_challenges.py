"""Getting a game by hand: the panel, the Challenge menu, games that wait, and slower paces."""

import pytest

from tests import simulator
from tests.club import labels, text

HOUR = 3600
DAY = 24 * HOUR
FIND_FISH = "Find a Little Big Fish game"


async def test_the_panel_is_public_and_never_expires(club):
    panel = await club.slash(club.ann, "play")
    assert not panel.ephemeral
    ways_in = ["Learn", "Practise", "Puzzle", FIND_FISH, "Find a Go Monster! game", "Challenge"]
    assert labels(panel) == [*ways_in, "Tables", "Tell me"]
    await club.restart()
    await club.env.advance_time(30 * DAY)
    for label in ("Learn", "Practise", "Puzzle"):
        question = await club.tap(club.bob, panel, label)
        assert question.ephemeral
        assert labels(question) == ["Little Big Fish", "Go Monster!"]
    assert "### Board games" in text(panel)


async def test_panels_beyond_the_limit_are_private(club):
    assert [(await club.slash(club.ann, "play")).ephemeral for _ in range(3)] == [False, False, True]


async def test_a_waiting_lobby_is_offered_and_its_opener_is_pinged(club):
    await club.slash(club.ann, "monster start")
    await club.tap(club.bob, await club.slash(club.bob, "monster start"), "Join")
    assert "- **Bob**" in text(club.table())
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.ann.id}]


async def test_a_challenge_for_someone_else_is_not_offered(club):
    await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert "Accept" not in labels(await club.slash(club.cy, "lbf start"))
    assert "Accept" in labels(await club.slash(club.bob, "lbf start", opponent=club.ann))


async def test_the_challenge_entry_asks_which_game(club):
    question = (await club.ann.context_menu(club.channel, "Challenge", club.bob)).response
    assert question.ephemeral
    assert "Challenge **Bob** to which game?" in text(question)
    await club.tap(club.ann, question, "Little Big Fish")
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.bob.id}]
    await club.tap(club.bob, club.table(), "Accept")
    assert (await club.match()).playing


@pytest.mark.parametrize(("pace", "waits"), [("live", DAY), ("daily", DAY), ("slow", 3 * DAY)])
async def test_a_challenge_says_its_pace_waits_and_can_be_made_again(club, pace, waits):
    table = await club.slash(club.ann, "lbf start", opponent=club.bob, pace=pace)
    assert f"{pace}: " in text(table)
    await club.env.advance_time(waits - 60)
    assert "Accept" in labels(table)
    await club.env.advance_time(120)
    assert labels(table) == ["Challenge again"]
    await club.tap(club.bob, table, "Challenge again")
    assert "**Bob** challenges you" in text(club.table())
    assert (await club.match()).clock.pace == pace


async def test_after_ten_minutes_anyone_may_replace_a_challenge(club):
    first = await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert "Replace it" not in labels(await club.slash(club.cy, "monster start"))
    await club.env.advance_time(601)
    await club.tap(club.cy, await club.slash(club.cy, "monster start"), "Replace it")
    assert "made way" in text(first)
    assert "**Cy** is gathering" in text(club.table())


async def test_a_lobby_passes_to_the_next_person_and_closes_with_the_last(club):
    table = await club.slash(club.ann, "monster start")
    await club.tap(club.ann, table, "Add computer")
    await club.tap(club.bob, table, "Join")
    await club.tap(club.ann, table, "Leave")
    assert "**Bob** is gathering" in text(table)
    assert "Only Bob" in text(await club.tap(club.ann, table, "Start"))
    await club.tap(club.bob, table, "Leave")
    assert "Bob called this game off" in text(table)


async def test_the_daily_pace_gives_a_day_a_turn(club):
    await club.fish(pace="daily")
    await club.env.advance_time(DAY - 60)
    assert "Claim" not in labels(club.table())
    await club.env.advance_time(120)
    assert "Claim" in labels(club.table())


async def test_continuing_slowly_needs_everyone(club):
    people = await club.monsters(3)
    await club.offer(people[0], "Continue slowly")
    await club.tap(people[1], club.table(), "Accept")
    assert "agreed already" in text(await club.tap(people[1], club.table(), "Accept"))
    await club.restart()
    assert (await club.match()).clock.pace == "live"
    await club.tap(people[2], club.table(), "Accept")
    match = await club.match()
    assert match.clock.pace == "daily"
    assert match.clock.deadline - club.bot.matches.clock() == pytest.approx(DAY, abs=60)
    assert "Continue slowly" not in labels(await club.tap(people[0], club.table(), "More"))


async def test_one_refusal_keeps_the_game_live(club):
    people = await club.monsters(3)
    await club.offer(people[0], "Continue slowly")
    await club.tap(people[1], club.table(), "Accept")
    await club.tap(people[2], club.table(), "Decline")
    match = await club.match()
    assert match.clock.pace == "live"
    assert match.proposal.offer is None


async def test_games_lists_first_what_waits_for_you(club):
    lobby, challenge, game = (club.guild.create_text_channel(name) for name in "abc")
    await club.env.settle()
    to_move, waiting = await club.fish(channel=game)
    await club.slash(to_move, "practice", game="monster")
    await club.slash(to_move, "monster start", lobby)
    await club.slash(club.cy, "lbf start", challenge, opponent=to_move)
    listed = text(await club.slash(to_move, "games")).splitlines()[1:]
    states = [line.split(" · ")[0] for line in listed]
    assert states == ["- **your turn**", "- **challenge for you**", "- not started", "- practice"]
    assert f"against {waiting.name}" in listed[0]
    assert f"<t:{int((await club.match(game)).clock.deadline)}:R>" in listed[0]
    assert "against Cy" in listed[1]

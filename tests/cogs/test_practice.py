"""`/practice`: a game against the computer that takes no channel."""

import pytest

from rules_engine.ai import LEVELS
from tests import solitary
from tests.club import buttons, labels, text
from tests.simulator import Away


async def first_turn(club, panel):
    """Get past the start of Little Big Fish."""
    await club.tap(club.ann, panel, custom_id=buttons(panel, "play")[0]["custom_id"])
    return await solitary.live_match(club, club.ann)


@pytest.mark.parametrize("style", ["sprites", "unicode", "text"])
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_practice_is_private_and_leaves_the_channel_free(club, game, style):
    await club.style(style)
    for person in (club.ann, club.bob):
        panel = await club.slash(person, "practice", game=game)
        assert panel.ephemeral
        assert "Hint" in labels(panel)
    assert club.public() == []
    assert not (await club.slash(club.cy, "lbf start")).ephemeral


async def test_play_the_easy_computer_leads_to_practice_even_in_a_busy_channel(club):
    await club.fish()
    page = await club.slash(club.cy, "lbf rules")
    while "Next" in labels(page):
        await club.tap(club.cy, page, "Next")
    await club.tap(club.cy, page, "Play the easy computer")
    match = await solitary.live_match(club, club.cy)
    assert {seat.computer for seat in match.seats} == {None, "easy"}
    assert not club.channel.threads


async def test_the_same_command_resumes_it_anywhere_and_after_a_restart(club):
    match = await first_turn(club, await club.slash(club.ann, "practice", game="lbf"))
    await club.restart()
    await club.env.advance_time(5 * 3600)
    there = club.away(Away.FRIENDS)
    panel = await there.slash(there.ann, "practice")
    assert {button["custom_id"].split(":")[1] for button in buttons(panel)} == {match.id}
    await solitary.play(there, there.ann, panel, match.state.moves()[0])
    assert "step 2/2" in text(panel)


@pytest.mark.slow
async def test_practice_has_hints_undo_and_takeback(club):
    panel = await club.slash(club.ann, "practice", game="lbf")
    match = await first_turn(club, panel)
    before = str(match.state)
    await club.tap(club.ann, panel, "Hint")
    assert "⭐" in text(panel)
    quiet = next(move for move in match.state.moves() if len(match.state.events(move)) == 1)
    await solitary.play(club, club.ann, panel, quiet)
    await club.tap(club.ann, panel, "Undo")
    assert str((await solitary.live_match(club, club.ann)).state) == before
    await club.tap(club.ann, await club.tap(club.ann, panel, "More"), "Take back my turn")
    assert (await solitary.live_match(club, club.ann)).state.wait == "start"


async def test_typed_moves_and_resigning_reach_the_practice_game(club):
    match = await first_turn(club, await club.slash(club.ann, "practice", game="lbf"))
    assert (await club.slash(club.ann, "lbf move", move=match.state.moves()[0])).ephemeral
    assert (await solitary.live_match(club, club.ann)).revision > match.revision
    await club.resign(club.ann)
    assert await solitary.live_match(club, club.ann) is None
    assert club.public() == []


async def test_another_level_replaces_the_game_only_when_confirmed(club):
    await club.slash(club.ann, "practice", game="lbf", computer="easy")
    first = await solitary.live_match(club, club.ann)
    question = await club.slash(club.ann, "practice", game="lbf", computer="normal")
    assert (await solitary.live_match(club, club.ann)).id == first.id
    await club.tap(club.ann, question, "New game: normal")
    assert {seat.computer for seat in (await solitary.live_match(club, club.ann)).seats} == {None, "normal"}
    assert not (await club.bot.matches.get(first.id)).live


async def test_nobody_else_can_play_or_read_a_practice_game(club):
    panel = await club.slash(club.ann, "practice", game="monster")
    match = await solitary.live_match(club, club.ann)
    own = await club.slash(club.bob, "help")
    for action in ("hand:", f"play:{match.state.moves()[0]}", "hint:"):
        assert "can't see it" in text(await club.forge(club.bob, own, f"1:{match.id}:{match.revision}:{action}"))
    await club.resign(club.ann)
    assert "somewhere else" in text(await club.slash(club.bob, "replay", match=match.id))
    assert "Replay" in labels(panel)


async def test_beating_a_level_offers_the_next_and_shows_in_stats(club):
    panel = await club.slash(club.ann, "practice", game="lbf", computer="easy")
    await solitary.beat_the_computer(club, club.ann, panel)
    assert "Highest level beaten: **easy**" in text(await club.slash(club.ann, "stats"))
    await club.tap(club.ann, panel, f"Play {LEVELS[1]}")
    assert {seat.computer for seat in (await solitary.live_match(club, club.ann)).seats} == {None, LEVELS[1]}


async def test_a_side_is_kept_through_the_questions_and_another_asks_first(club):
    panel = await club.slash(club.ann, "practice", side="second")
    await club.tap(club.ann, panel, "Little Big Fish")
    first = await solitary.live_match(club, club.ann)
    assert first.seat_of(club.ann.id) == 1
    assert first.id in str((await club.slash(club.ann, "practice", side="second")).components)
    assert "only 2 sides" in text(await club.slash(club.ann, "practice", side="fourth"))
    await club.tap(club.ann, await club.slash(club.ann, "practice", side="first"), "New game: easy")
    assert (await solitary.live_match(club, club.ann)).seat_of(club.ann.id) == 0

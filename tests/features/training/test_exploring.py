"""Explore: moving for every side, Undo, Best move, Play from here, and two people on one phone."""

import json
import re

import pytest

from bot.matches.model.progress import Progress
from bot.runtime import pool
from bot.runtime.background_worker import SLOW_JOBS
from rules_engine import parse
from tests import solitary
from tests.club import buttons, labels, text, words
from tests.diagrams import lbf, monster
from tests.features.training.test_reviewing import A_WIN_IN_ONE, pass_up_the_win, reviewed
from tests.ui.samples import random_game


async def explored(club, who, position):
    return await club.slash(who, "practice", computer="nobody", position=str(position))


async def tap_into_new_message(club, who, message, label):
    await club.tap(who, message, label)
    return club.private(who)[-1]


async def state_of(club, who):
    return (await solitary.live_match(club, who)).state


@pytest.mark.sweep
async def test_a_turning_point_is_explored_and_then_won_against_the_computer(club, both_speeds):
    player = await pass_up_the_win(club)
    point = await reviewed(club, player)
    board = await tap_into_new_message(club, player, point, "Explore")
    assert "Turning point 1" in text(point)
    assert await state_of(club, player) == A_WIN_IN_ONE
    await club.restart()
    await club.tap(player, board, "Best move")
    assert f"{player.name} **100%**" in words(board)
    assert "⭐ **a4→c4, c4→d4**" in text(board)
    assert [label for label in labels(board, "play") if "⭐" in label] == ["⭐ c4"]

    await club.tap(player, board, "Play from here")
    assert re.search("Computer for (Ann|Bob)", text(board))
    await club.restart()
    await solitary.play(club, player, board, "a4-c4", "c4-d4")
    assert f"{player.name} wins" in text(board)
    assert "Rematch" not in labels(board)
    assert "Highest level beaten" not in text(await club.slash(player, "stats"))
    await club.tap(player, board, "Explore")
    assert await state_of(club, player) == A_WIN_IN_ONE
    assert "Best move" in labels(board)


@pytest.mark.parametrize("argument", ["0", "0 0 a4-c4 c4-d4"])
async def test_an_old_try_it_button_leads_to_explore(club, argument):
    player = await pass_up_the_win(club)
    board = await club.forge(player, club.table(), f"1:{(await club.match()).id}:3:try_it:{argument}")
    assert "Best move" in labels(board)
    assert await state_of(club, player) == A_WIN_IN_ONE


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["monster", "lbf"])
async def test_each_step_of_a_replay_opens_and_undo_goes_back_to_the_games_start(club, game):
    await (club.fish() if game == "lbf" else club.monsters(3))
    await club.skip_turns(2)
    for who in (club.bob, club.cy)[: 1 if game == "lbf" else 2]:
        await club.resign(who)
    match = await club.match()
    replay = await club.tap(club.dee, club.table(), "Replay")
    assert buttons(replay, "explore")[0]["custom_id"].endswith(":0")
    await club.tap(club.dee, replay, "Last")
    board = await tap_into_new_message(club, club.dee, replay, "Explore")
    assert await state_of(club, club.dee) == match.state
    while "Undo" in labels(board):
        await club.tap(club.dee, board, "Undo")
    assert str(await state_of(club, club.dee)) == match.start


async def test_one_person_moves_for_both_sides_and_the_bag_and_undoes_each(club):
    start = lbf("Sa1,Sd1", "Sd6,Sf6")
    board = await explored(club, club.ann, start)
    await solitary.play(club, club.ann, board, "a1-b1")
    assert [label.split()[0] for label in labels(board, "play")] == ["2"] * 4
    assert "Best move" not in labels(board)
    await solitary.play(club, club.ann, board, "token:grow", "d1-d2", "birth:d3", "d6-c6")
    assert "Pink" in text(board).split("➜")[1]
    assert (await state_of(club, club.ann)).medium
    for _ in range(4):
        await club.tap(club.ann, board, "Undo")
    assert await state_of(club, club.ann) == start.play("a1-b1")
    await club.tap(club.ann, board, "By chance")
    assert len((await state_of(club, club.ann)).bag) == 7


async def test_undo_goes_back_past_the_end_and_past_forced_moves(club):
    board = await explored(club, club.ann, A_WIN_IN_ONE)
    await solitary.play(club, club.ann, board, "a4-c4", "c4-d4")
    assert "Orange wins" in text(board)
    assert labels(board) == ["Undo", "Zoom"]
    assert "over" in text(await club.slash(club.ann, "lbf move", move="d4 c4"))
    await club.tap(club.ann, board, "Undo")
    assert await state_of(club, club.ann) == A_WIN_IN_ONE.play("a4-c4")

    one_to_hook = lbf("Sb1,Sf1", "Sc3,Sf6", wait="surprise@b1", steps=1)
    board = await explored(club, club.ann, one_to_hook)
    await solitary.play(club, club.ann, board, "token:fisherman")
    assert (await state_of(club, club.ann)).pink.bit_count() == 1
    await club.tap(club.ann, board, "Undo")
    assert await state_of(club, club.ann) == one_to_hook


@pytest.mark.parametrize("style", ["unicode", "text"])
async def test_every_hand_is_shown_and_the_card_that_is_drawn_can_be_chosen(club, style):
    await club.style(style)
    start = monster("2r,Qg/3o,Jr/Km")
    board = await explored(club, club.ann, start)
    for card in ["3🐙", "J🦖", "K🤖"] if style == "unicode" else ["3 octopus", "J rex", "K mech"]:
        assert card in words(board).replace("\u2060", "")
    await solitary.play(club, club.ann, board, "ask:2:1")
    await club.tap(club.ann, board, "Choose the card")
    await club.tap(club.ann, board, "2")
    assert len(buttons(board, "play")) == 3
    await solitary.play(club, club.ann, board, "draw:2m")
    assert await state_of(club, club.ann) == start.play("ask:2:1").play("draw:2m")


async def test_the_position_is_passed_to_a_friend_who_plays_the_other_side(club):
    board = await explored(club, club.ann, lbf("Sa1,Sd1", "Sd6,Sf6"))
    await solitary.play(club, club.ann, board, "d1-f1")
    notation = text(await club.tap(club.ann, board, "Position"))
    await club.slash(club.bob, "practice", position=notation.replace("\n", " "), side="second", computer="easy")
    match = await solitary.live_match(club, club.bob)
    assert parse(match.start) == await state_of(club, club.ann)
    assert [seat.computer for seat in match.seats] == ["easy", None]
    assert match.turn == 1


async def test_a_position_of_another_game_or_with_too_few_sides_costs_no_game(club):
    await club.slash(club.ann, "practice", position=str(lbf()))
    under_way = await solitary.live_match(club, club.ann)
    assert "from Little Big Fish" in text(await club.slash(club.ann, "practice", game="monster", position=str(lbf())))
    assert "only 2 sides" in text(await club.slash(club.ann, "practice", position=str(lbf()), side="third"))
    assert (await solitary.live_match(club, club.ann)).id == under_way.id


async def test_two_people_on_one_phone_keep_their_game_while_something_else_is_explored(club):
    board = await club.slash(club.ann, "practice", computer="nobody")
    await club.tap(club.ann, board, "Little Big Fish")
    await solitary.play(club, club.ann, board, "start:a1,c1,d1")
    await club.slash(club.ann, "lbf move", move="a6 c6 d6")
    theirs = await solitary.live_match(club, club.ann)
    assert theirs.state.wait == "step"
    await explored(club, club.ann, lbf())
    await club.restart()
    question = await club.slash(club.ann, "practice", game="lbf", computer="nobody")
    await club.tap(club.ann, question, "Resume")
    assert theirs.id in str(question.components)
    await club.tap(club.ann, await club.slash(club.ann, "practice", game="lbf", computer="nobody"), "New game")
    assert (await state_of(club, club.ann)).wait == "start"


async def test_a_board_that_has_closed_opens_again_with_its_moves(club):
    board = await explored(club, club.ann, A_WIN_IN_ONE)
    await solitary.play(club, club.ann, board, "a4-c4")
    await club.env.advance_time(8 * 86400)
    assert await solitary.live_match(club, club.ann) is None
    await club.tap(club.ann, board, "Refresh")
    await club.tap(club.ann, board, "Explore")
    await club.tap(club.ann, board, "Undo")
    assert await state_of(club, club.ann) == A_WIN_IN_ONE


async def test_a_game_from_a_set_position_is_named_as_one_everywhere_and_does_not_hide_practice(club):
    await club.slash(club.ann, "practice", game="lbf", computer="easy")
    practice = await solitary.live_match(club, club.ann)
    await club.slash(club.ann, "practice", position=str(A_WIN_IN_ONE))
    for options in ({}, {"game": "lbf"}):
        assert practice.id in str((await club.slash(club.ann, "practice", **options)).components)
    games = await club.slash(club.ann, "games")
    assert text(games).count("- practice ·") == text(games).count("- practice from a set position") == 1
    await club.tap(club.ann, games, "Resume the position: Little Big Fish")
    await solitary.play(club, club.ann, games, "a4-c4", "c4-d4")
    assert "from a set position" in text(games)
    assert "from a set position" in text(await club.tap(club.ann, games, "Replay"))
    await club.tap(club.ann, games, "Share")
    assert "from a set position" in text(club.public()[-1])


async def test_explore_from_a_review_away_from_the_table_is_an_ordinary_board(club):
    player = await pass_up_the_win(club)
    anywhere = await club.slash(player, "help")
    board = await club.forge(player, anywhere, f"2:{(await club.match()).id}:0:explore:0")
    await club.tap(player, board, "Best move")
    assert "100%" in text(board)
    assert "Next game" not in labels(board)


async def test_best_move_is_limited_and_never_uses_the_computers_workers(club, monkeypatch):
    monkeypatch.setattr(club.bot.pool, "search", None)
    board = await explored(club, club.ann, A_WIN_IN_ONE)
    [best_move] = buttons(board, "best_move")
    for _ in range(SLOW_JOBS.most):
        await club.forge(club.ann, board, best_move["custom_id"])
    assert "100%" in text(board)
    assert "several times" in text(await club.forge(club.ann, board, best_move["custom_id"]))


async def test_boards_are_exported_and_erased(club):
    await explored(club, club.ann, monster("2r/3o/4g/5m"))
    await club.slash(club.ann, "practice", game="lbf", computer="nobody")
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    exported = json.loads(club.file(club.private(club.ann)[-1]))
    assert sorted(match["purpose"] for match in exported["matches"]) == ["explore", "shared_phone"]
    await club.erase(club.ann)
    for table in ("matches", "exercises", "log", "players"):
        assert await club.bot.db.read(f"SELECT * FROM {table}") == []


@pytest.mark.sweep
@pytest.mark.parametrize("style", ["unicode", "text", "sprites"])
@pytest.mark.parametrize(
    ("game", "language"), [("monster", "fr"), ("lbf", "en-US"), ("monster", "en-US"), ("lbf", "fr")]
)
async def test_whatever_is_tapped_or_typed_on_a_board_is_answered(club, locales, monkeypatch, game, language, style):
    monkeypatch.setattr(pool, "MAX_THINKING_SECONDS", 0.02)
    await club.style(style)
    locales[club.ann.id] = language
    start, moves = random_game(game, 2 if game == "lbf" else 3, 1)
    await explored(club, club.ann, Progress(start, moves[:-12]).state)
    command, option, typed = ("lbf move", "move", "a1 a2") if game == "lbf" else ("ask", "value", "8")
    for _ in range(30):
        match = await solitary.live_match(club, club.ann)
        await club.ann.autocomplete(club.channel, command, option, "")
        await club.slash(club.ann, command, **{option: typed})
        board = [each for each in club.private(club.ann) if match.id in str(each.components)][-1]
        offered = buttons(board, "play") * 3 + buttons(board, "look", "by_chance", "best_move", "undo", "position")
        await club.tap(club.ann, board, custom_id=club.rng.choice(offered)["custom_id"])
    assert (await solitary.live_match(club, club.ann)).revision > 5


async def test_a_position_whose_forced_move_ends_the_game_is_shown_as_over(club):
    position = lbf("Sb1,Sf1", "Sc3", wait="fisherman@b1", steps=1)
    assert "Ann wins" in text(await club.slash(club.ann, "practice", position=str(position)))
    board = await explored(club, club.ann, position)
    assert "Orange wins" in text(board)
    assert "nothing to undo" in text(await club.tap(club.ann, board, "Undo"))

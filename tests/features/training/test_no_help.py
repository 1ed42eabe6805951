"""Explore helps with no game that is under way, and shows no hand of one."""

from datetime import timedelta

import pytest

from rules_engine import parse, puzzles
from tests import solitary
from tests.club import labels, text
from tests.diagrams import lbf, monster
from tests.features.training.test_exploring import explored

IN_PLAY = "still playing"
SEA = lbf("Sa1,Mc4,Sd1", "Sd6,Mf3,Sf6")
BOARD_ACTIONS = ("best_move:", "by_chance:", "position:", "play_from_here:", "explore_again:", "explore:0", "try_it:0")


@pytest.mark.parametrize("computer", ["nobody", "hard"])
@pytest.mark.parametrize(
    "position",
    [
        SEA,
        SEA.play("d1-f1"),
        SEA._replace(quiet=7, bag="BG", turn=1),
        lbf("Sd6,Mf3,Sf6", "Sa1,Mc4,Sd1"),
        lbf("Sa1,Mc4,Sd1", "Sd6,Mf3,Sf6", tiles="B0,G0,R2,Y0"),
    ],
    ids=["the same", "a move on", "other counts", "sides swapped", "a tile turned"],
)
async def test_a_position_of_ones_own_game_is_refused_until_that_is_over(club, position, computer):
    await club.fish(SEA)
    assert IN_PLAY in text(await club.slash(club.ann, "practice", position=str(position), computer=computer))
    assert await solitary.live_match(club, club.ann) is None
    await club.resign(club.ann)
    assert "Best move" in labels(await explored(club, club.ann, position))


async def test_an_earlier_position_is_refused_too_but_not_another_on_the_same_sea(club):
    players = await club.fish(SEA)
    for who, moves in zip(players, (["d1-f1", "c4-c3"], ["d6-c6", "f3-f4"]), strict=True):
        await club.bot.matches.play((await club.match()).id, who.id, moves, None)
    assert IN_PLAY in text(await explored(club, club.ann, SEA))
    assert "Best move" in labels(await explored(club, club.ann, lbf("Sa3,Sc1", "Sa6,Sd4")))


@pytest.mark.parametrize("label", ["Best move", "Play from here"])
async def test_a_board_that_was_opened_before_the_game_gives_no_help_either(club, label):
    board = await explored(club, club.ann, SEA)
    await club.fish(SEA)
    await club.tap(club.ann, board, label)
    assert IN_PLAY in text(club.private(club.ann)[-1])
    assert "%" not in text(board)
    assert "Hint" not in labels(board)


async def test_a_refusal_does_not_tell_a_right_guess_at_a_hand_from_a_wrong_one(club):
    first, _ = await club.monsters(position=monster("2r,5o,8g,Jm/3o,8r,9g"))
    answers = {
        text(await explored(club, first, monster(f"2r,5o,8g,Jm/{guess}"))) for guess in ("3o,8r,9g", "4g,7m,Kr", "-")
    }
    [answer] = answers
    assert IN_PLAY in answer
    for guess in ("3o,8r,9g", "4g,7m,Kr"):
        assert "Best move" in labels(await explored(club, first, monster(f"Ar,6o,10g,Qm/{guess}")))


async def test_no_button_shows_a_hand_of_an_unfinished_game(club):
    await club.monsters(position=monster("2r,5o/Qo,Kr"))
    await club.slash(club.ann, "practice", game="monster")
    matches = [await club.match(), await solitary.live_match(club, club.ann)]
    for is_stopped in (False, True):
        for match in matches:
            for action in BOARD_ACTIONS:
                anywhere = await club.slash(club.ann, "help")
                reply = await club.forge(club.ann, anywhere, f"1:{match.id}:{match.revision}:{action}")
                assert text(reply).startswith(("I don't know that button", "That match has not been played"))
            if not is_stopped:
                await club.bot.matches.close(match.id, "stopped")
    assert len(await club.bot.db.read("SELECT * FROM matches")) == 2


async def test_nobody_else_can_use_a_board(club):
    await explored(club, club.ann, monster())
    board = await solitary.live_match(club, club.ann)
    anywhere = await club.slash(club.bob, "help")
    for action in (*BOARD_ACTIONS, "hand:", "undo:"):
        assert "can't see it" in text(await club.forge(club.bob, anywhere, f"1:{board.id}:0:{action}"))


@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_daily_puzzle_is_refused_for_as_long_as_it_counts(club, game):
    today = club.env.now().date()
    positions = [parse(puzzles.daily(game, today - timedelta(days)).position) for days in range(3)]
    for state in (*positions[:2], positions[0].play(positions[0].moves()[0])):
        assert "yesterday's puzzle" in text(await explored(club, club.ann, state))
    assert "Best move" in labels(await explored(club, club.ann, positions[2]))


async def test_a_solved_puzzle_is_not_explored_through_its_match(club):
    panel = await club.slash(club.ann, "puzzle", game="lbf")
    match = await solitary.live_match(club, club.ann)
    await club.bot.matches.resign(match.id, club.ann.id)
    await club.forge(club.ann, panel, f"1:{match.id}:0:explore:0")
    assert "yesterday's puzzle" in text(club.private(club.ann)[-1])


async def test_exploring_a_game_against_the_computer_makes_it_an_aided_one(club):
    await club.slash(club.ann, "practice", game="lbf")
    practice = await solitary.live_match(club, club.ann)
    assert "Best move" in labels(await explored(club, club.ann, practice.state))
    assert (await club.bot.matches.get(practice.id)).aided

"""Review and Share, on a finished game."""

import io
from types import SimpleNamespace

import pytest
from PIL import Image

from bot.features.training import review
from bot.matches import limits
from rules_engine import parse
from tests import simulator, solitary
from tests.club import labels, text

A_WIN_IN_ONE = parse(
    "lbf tiles=B0,G0,R0,Y0 orange=Sa4,Mf3 pink=Sd4,Lf4 turn=orange steps=2 wait=step eaten=SSSM,-"
    " plankton=BGRY,BGRY bag=G quiet=0 floor=0"
)


async def pass_up_the_win(club):
    """Returns the player who could have won, and resigned instead."""
    first, _ = await club.fish(A_WIN_IN_ONE)
    await club.slash(first, "lbf move", move="a4 a3 a4")
    await club.resign(first)
    return first


async def test_a_review_is_a_private_graph_then_the_win_that_was_passed_up(club):
    player = await pass_up_the_win(club)
    before = len(club.public())
    await club.tap(player, club.table(), "Review")
    graph, point = club.private(player)[-2:]
    assert Image.open(io.BytesIO(club.file(graph))).format == "PNG"
    assert "each side's chance" in text(graph)
    assert "a4" in text(point).split("played:")[1]
    assert "d4" in text(point).split("Better:")[1]
    assert "That wins at once." in text(point)
    assert len(club.public()) == before


async def test_try_it_plays_on_from_the_turning_point_in_practice(club):
    player = await pass_up_the_win(club)
    await club.tap(player, club.table(), "Review")
    point = club.private(player)[-1]
    await club.restart()
    await club.tap(player, point, "Try it")
    assert (await solitary.live_match(club, player)).state == A_WIN_IN_ONE
    await solitary.play(club, player, point, "a4-c4", "c4-d4")
    assert f"{player.name} wins" in text(point)
    assert "Highest level beaten" not in text(await club.slash(player, "stats"))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "language", "style"), [("lbf", "fr", "unicode"), ("monster", "en-US", "text")])
async def test_a_whole_game_is_reviewed_and_shared(club, locales, game, language, style):
    await club.style(style)
    await (club.fish() if game == "lbf" else club.monsters(3))
    await club.play_out()
    table = club.table()
    locales[club.ann.id] = language
    await club.tap(club.ann, table, "Review")
    point = club.private(club.ann)[-1]
    pages = 1
    while onward := {"Next", "Suivant"} & set(labels(point)):
        await club.tap(club.ann, point, onward.pop())
        pages += 1
    assert pages <= 3
    assert "⭐" in text(point)

    await club.tap(club.ann, table, "Share")
    shared = simulator.attachment(club.env, club.public()[-1])
    assert len(shared) < 2_000_000
    assert Image.open(io.BytesIO(shared)).n_frames > 5


async def test_a_game_in_progress_has_no_review(club):
    await club.monsters()
    match = await club.match()
    for action in ("review:", "turning_point:0", "try_it:0", "share_game:"):
        refusal = await club.forge(club.ann, club.table(), f"1:{match.id}:0:{action}")
        assert "not been played to its end" in text(refusal)


@pytest.mark.parametrize(("denied_to_player", "reason"), [(False, "would not let me"), (True, "You lack **Send")])
async def test_without_leave_to_post_the_picture_is_private(club, denied_to_player, reason):
    player = await pass_up_the_win(club)
    if denied_to_player:
        await simulator.deny(club.env, club.channel, player, send_messages=False)
    else:
        club.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    before = len(club.public())
    await club.tap(player, club.table(), "Share")
    reply = club.private(player)[-1]
    assert reason in text(reply)
    assert club.file(reply).startswith(b"GIF")
    assert len(club.public()) == before


async def test_a_leaderboard_is_shared_and_sharing_is_limited(club):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    table = club.table()
    leaders = await club.slash(club.cy, "leaderboard")
    for _ in range(limits.SHARES.most):
        shared = await club.tap(club.cy, leaders, "Share")
        assert not shared.ephemeral
        assert "Ann" in text(shared)
    assert "several times" in text(await club.tap(club.cy, table, "Share"))


def test_a_mistake_of_another_kind_comes_before_a_repeat():
    reasons = ["allowed_win", "allowed_win", "allowed_win", "left_fish"]
    mistakes = [SimpleNamespace(seat=0, index=index, reason=reason) for index, reason in enumerate(reasons)]
    chosen = review.turning_points(SimpleNamespace(mistakes=mistakes), seat=0)
    assert [mistake.index for mistake in chosen] == [0, 3, 1]

"""Review and Share, on a finished game."""

import io
import re
from itertools import pairwise
from types import SimpleNamespace

import pytest
from PIL import Image

from bot.features.training import departures, graph, review
from bot.locales import LANGUAGES
from bot.matches import limits
from bot.matches.model.kinds import Ending
from bot.matches.model.progress import Departure, Progress
from bot.matches.model.scene import scene
from bot.ui.options import RenderOptions
from bot.ui.table import table
from rules_engine import parse
from rules_engine.ai.reviewing import Analysis, Mistake, Reason
from tests import simulator, solitary
from tests.club import buttons, labels, text, words
from tests.diagrams import lbf
from tests.ui.samples import match_at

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
    picture, point = club.private(player)[-2:]
    assert Image.open(io.BytesIO(club.file(picture))).format == "PNG"
    assert "each side's chance" in text(picture)
    assert "a4" in text(point).split("played:")[1]
    assert "d4" in text(point).split("Better:")[1]
    assert "That wins at once." in text(point)
    assert len(club.public()) == before


@pytest.mark.slow
@pytest.mark.parametrize(("game", "language", "style"), [("lbf", "fr", "unicode"), ("monster", "en-US", "text")])
async def test_a_whole_game_is_reviewed_and_shared(club, locales, game, language, style):
    await club.style(style)
    await (club.fish() if game == "lbf" else club.monsters(3))
    await club.play_out()
    finished = club.table()
    locales[club.ann.id] = language
    await club.tap(club.ann, finished, "Review")
    point = club.private(club.ann)[-1]
    pages = 1
    while onward := {"Next", "Suivant"} & set(labels(point)):
        await club.tap(club.ann, point, onward.pop())
        pages += 1
    assert pages <= 3
    assert "Better" in text(point) or "Mieux" in text(point)

    await club.tap(club.ann, finished, "Share")
    shared = simulator.attachment(club.env, club.public()[-1])
    assert len(shared) < 2_000_000
    assert Image.open(io.BytesIO(shared)).n_frames > 5


async def test_a_game_in_progress_has_no_review(club):
    await club.monsters()
    match = await club.match()
    for action in ("review:", "turning_point:0", "try_it:0", "explore:0", "all_turns:0", "share_game:"):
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
    await club.skip_turns(2)
    await club.resign(club.bob)
    finished = club.table()
    leaders = await club.slash(club.cy, "leaderboard")
    for _ in range(limits.SHARES.most):
        shared = await club.tap(club.cy, leaders, "Share")
        assert not shared.ephemeral
        assert "Ann" in text(shared)
    assert "several times" in text(await club.tap(club.cy, finished, "Share"))


def test_a_mistake_of_another_kind_comes_before_a_repeat():
    reasons = ["allowed_win", "allowed_win", "allowed_win", "left_fish"]
    mistakes = [SimpleNamespace(seat=0, index=index, reason=reason) for index, reason in enumerate(reasons)]
    chosen = review.turning_points(SimpleNamespace(mistakes=mistakes), seat=0)
    assert [mistake.index for mistake in chosen] == [0, 3, 1]


async def reviewed(club, who):
    """The first turning point."""
    await club.tap(who, club.table(), "Review")
    return club.private(who)[-1]


def analysis_of(club, match):
    return club.bot.get_cog("Reviewing")._analyses[match.id]


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_missed_win_is_hidden_and_offered_as_a_puzzle(club, both_speeds, game):
    if game == "lbf":
        player, right = await pass_up_the_win(club), ["a4-c4", "c4-d4"]
    else:
        player, _ = await pass_up_the_last_building(club)
        right = ["pair:4g,4r:h8"]
    point = await reviewed(club, player)
    assert "Better: ||" in text(point)
    await club.restart()
    await club.tap(player, point, "Solve it as a puzzle")
    assert "**Win in 1 turn**" in text(point)
    assert "Better" not in text(point)
    await solitary.play(club, player, point, *right)
    assert "Solved!" in text(point)
    assert "Streak" not in text(point)
    await club.tap(player, point, "Back to the review")
    assert "Turning point 1" in text(point)


async def test_only_a_real_win_of_ones_own_is_a_puzzle(club):
    player = await pass_up_the_win(club)
    point = await reviewed(club, player)
    [offer] = buttons(point, "missed_win")
    watchers_point = await reviewed(club, club.cy)
    assert not buttons(watchers_point, "missed_win")
    assert "know that button" in text(await club.forge(club.cy, watchers_point, offer["custom_id"]))
    await club.forge(player, point, offer["custom_id"].replace("missed_win:0,", "missed_win:1,"))
    assert "can't make a puzzle" in text(club.private(player)[-1])
    assert await solitary.live_match(club, player) is None


async def pass_up_the_last_building(club):
    position = "monster hands=4r,4g,Km/3o,5r played=-/- smashed=0/0 monsters=a9,i9,i1,a1 buildings=h8 turn=0 wait=pair"
    first, second = await club.monsters(position=parse(position))
    match = await club.match()
    wrong = next(move for move in match.state.moves() if move.startswith("pair:4r"))
    await club.bot.matches.play(match.id, first.id, [wrong], None)
    await club.resign(first)
    return first, second


@pytest.mark.parametrize("style", ["unicode", "text"])
async def test_another_players_turning_point_shows_their_hand_and_does_not_call_them_you(club, style):
    await club.style(style)
    mover, other = await pass_up_the_last_building(club)
    shown = words(await reviewed(club, other))
    assert (f"In the hand of {mover.name}: 4 rex" if style == "text" else f"{mover.name}:") in shown
    assert "K" in shown.split(f"{mover.name}:")[1]
    assert not re.search(r"\byour?\b", shown, re.IGNORECASE)
    assert "before the move" in shown


def test_a_whirlpool_is_shown_before_it_turns():
    match = match_at(lbf("Sa1,Md4", "Sa6,Sf6", wait="whirlpool", steps=1))
    options = RenderOptions(LANGUAGES["en"], "text")
    advice_texts, plain = (
        table.advice_texts(scene(match, 0)._replace(hint=hint), options, "") for hint in (("spin:ne:cw",), ())
    )
    assert advice_texts == plain
    assert "medium d4" in advice_texts[1]


@pytest.mark.parametrize("wanted", [[300, 300, 300], [870, 860, 865], [90, 500, 95], [400]])
def test_no_marker_of_the_graph_covers_another_or_leaves_the_picture(wanted):
    placed = sorted(graph.spread_markers(wanted))
    assert all(right - left >= graph.MARKER_SIZE for left, right in pairwise(placed))
    assert graph.MARKER_SIZE / 2 <= placed[0] <= placed[-1] <= 900 - graph.MARKER_SIZE / 2


@pytest.mark.slow
async def test_the_graph_ends_as_the_table_did_and_a_stand_ins_moves_are_not_the_leavers(club):
    start = parse(
        "monster hands=Ar,2r/4r,4g,Km/5r,6r/7r,8r played=-/-/-/- smashed=0/9/0/0 monsters=a9,i9,i1,a1"
        " buildings=b5,h8 turn=0 wait=ask"
    )
    _, leaver, second_leaver, _ = await club.monsters(4, start)
    for who in (leaver, second_leaver):
        await club.resign(who)
    match = await club.play_out()
    assert match.state.outcome.winners == (1,)
    await reviewed(club, leaver)
    analysis = analysis_of(club, match)
    assert [bool(chance) for chance in analysis.chances[-1][1]] == [seat.place == 1 for seat in match.seats]
    assert {shares[seat] for played, shares in analysis.chances if played for seat in (1, 2)} == {0}
    assert {mistake.seat for mistake in analysis.mistakes} <= {0, 3}


def test_only_the_moves_made_before_leaving_are_reviewed():
    whole = Progress(A_WIN_IN_ONE, ["a4-a3", "a3-a4"], departures=[Departure(0, Ending.RESIGNED, after=1)])
    mistakes = [Mistake(0, index, 0.6, ("a4-c4",), ("a4-a3",), Reason.MISSED_WIN) for index in (0, 1)]
    allowed = departures.adjust_for_departures(
        Analysis([(0, (0.9, 0.1)), (2, (0.8, 0.2))], mistakes), whole, winners=[1]
    )
    assert allowed.mistakes == mistakes[:1]
    assert allowed.chances == [(0, (0.9, 0.1)), (2, (0, 1)), (2, (0, 1))]


async def test_a_shared_game_gives_its_ending_its_score_and_its_sides(club):
    player = await pass_up_the_win(club)
    await club.tap(player, club.table(), "Share")
    shared = text(club.public()[-1])
    assert f"{player.name} resigned." in shared
    assert f"Orange: **{player.name}** ate 4 of 5" in shared
    assert re.search(r"Pink: \*\*\w+\*\* ate 0 of 5", shared)


async def test_a_game_without_a_move_is_shared_without_a_picture(club):
    await club.fish()
    await club.resign(club.ann)
    await club.tap(club.bob, club.table(), "Share")
    shared = club.public()[-1]
    assert "Ann resigned." in text(shared)
    assert "No move was played" in text(shared)
    assert not shared.attachments

"""A reply is true, is about the right game, and does not pile up."""

import pytest

from bot.runtime.time import MINUTE
from tests import simulator, solitary
from tests.club import buttons, labels, text, words
from tests.diagrams import lbf, monster


async def test_starting_twice_says_that_you_are_already_waiting(club):
    await club.slash(club.ann, "lbf start")
    said = text(await club.slash(club.ann, "lbf start"))
    assert said.startswith("You are already waiting here")
    assert "long enough" not in said


async def test_stats_in_a_dm_says_where_the_rating_is(club):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    there = club.away(simulator.Away.FRIENDS)
    await there.fish()
    await there.play_turns(2)
    await there.resign(there.bob)
    said = text(await there.slash(there.ann, "stats"))
    assert "No rating yet" not in said
    assert "keeps its own ratings" in said


async def test_replay_finds_a_finished_practice_game_but_only_for_its_player(club):
    await club.slash(club.ann, "practice", game="lbf")
    match = await solitary.live_match(club, club.ann)
    await club.resign(club.ann)
    assert "Replay · step 0" in text(await club.slash(club.ann, "replay"))
    assert [each["value"] for each in await club.ann.autocomplete(club.channel, "replay", "match", "")] == [match.id]
    assert "nothing to replay" in text(await club.slash(club.bob, "replay"))


@pytest.mark.usefixtures("both_speeds")
async def test_a_rematch_has_a_table_even_if_its_last_tap_can_post_none(club):
    there = club.away(simulator.Away.SERVER)
    await there.fish()
    await there.resign(there.bob)
    await there.tap(there.ann, there.table(), "Rematch")
    await simulator.deny(club.env, there.channel, there.bob, use_external_apps=False)
    await there.tap(there.bob, there.table(), "Rematch")
    await club.env.advance_time(2 * MINUTE)
    match = await there.match()
    assert match.playing
    assert [table.id for table in there.tables()] == [match.posted.table_id]
    await there.tap_something()
    assert (await there.match()).revision == 1


@pytest.mark.sweep
@pytest.mark.parametrize("tap", ["More", "Zoom", "a refused move"])
async def test_a_ping_held_back_for_a_dm_is_sent_by_the_first_tap_after_a_restart(club, tap):
    there = club.away(simulator.Away.FRIENDS)
    first, second = await there.fish(lbf("Sd1"))
    await there.tap(second, there.table(), "More")
    await there.slash(first, "lbf move", move="d1 f1 d1")
    await club.restart()
    await club.env.advance_time(10 * MINUTE)
    assert not any("your turn" in ping.content for ping in there.pings())
    if tap == "a refused move":
        await there.tap(first, there.table(), custom_id=buttons(there.table(), "play")[0]["custom_id"])
    else:
        await there.tap(first, there.table(), tap)
    assert [simulator.pinged(ping) for ping in there.pings() if "your turn" in ping.content] == [{second.id}]


# The game that a command is for


async def test_a_move_is_for_the_practice_game_while_the_channels_has_not_begun(club):
    panel = await club.slash(club.ann, "practice", game="lbf")
    await solitary.play(club, club.ann, panel, (await solitary.live_match(club, club.ann)).state.moves()[0])
    await club.slash(club.ann, "lbf start")
    before = await solitary.live_match(club, club.ann)
    step = next(move for move in before.state.moves() if before.state.play(move).wait == "step")
    assert "Your private Little Big Fish practice game" in text(await club.slash(club.ann, "lbf move", move=step))
    assert (await solitary.live_match(club, club.ann)).revision == before.revision + 1


async def test_a_spectators_resign_names_their_practice_game(club):
    await club.fish()
    await club.slash(club.eve, "practice", game="monster")
    assert "Your private Go Monster! practice game" in text(await club.slash(club.eve, "resign"))
    assert "practice" not in text(await club.slash(club.ann, "resign"))


async def test_hand_and_ask_work_in_a_lesson(club):
    await club.slash(club.ann, "learn", game="monster")
    panel = await club.slash(club.ann, "hand")
    assert "Your Go Monster! lesson" in text(panel)
    assert "`1/7`" in text(panel)
    assert "✅" in text(await club.slash(club.ann, "ask", value="8"))


async def test_a_rematch_in_practice_changes_sides(club):
    panel = await club.slash(club.ann, "practice", game="lbf", computer="easy")
    seats = []
    for _ in range(6):
        seats.append((await solitary.live_match(club, club.ann)).seat_of(club.ann.id))
        await club.resign(club.ann)
        await club.tap(club.ann, panel, "Rematch")
    assert seats in ([0, 1] * 3, [1, 0] * 3)


# Piling up


async def test_refusals_and_pictures_give_way_to_the_next_and_go_with_a_move(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.slash(second, "lbf move", move="f6 d6")
    for _ in range(2):
        await club.slash(first, "lbf move", move="banana")
        await club.tap(first, club.table(), "Zoom")
        await club.slash(first, "lbf move", move="d1 d4")
    assert [text(message)[:13] for message in club.private(first)] == ["d4 is too far"]
    await club.tap_something()
    assert club.private(first) == []
    assert len(club.private(second)) == 1


async def test_a_picture_is_deleted_while_it_still_can_be_and_a_menu_is_left(club):
    _, second = await club.fish(pace="slow")
    for label in ("More", "Zoom", "More"):
        await club.tap(second, club.table(), label)
    assert len(club.private(second)) == 2
    await club.env.advance_time(15 * MINUTE)
    [menu] = club.private(second)
    assert "History" in labels(menu)


async def test_a_tip_about_wrecks_is_not_shown_at_a_whirlpool(club):
    people = await club.fish(lbf("Sd1", bag="W"))
    for _ in range(4):
        if "cross wrecks" in text(club.table()):
            break
        await club.to_and_fro(people, 1)
    assert "cross wrecks" in text(club.table())
    await club.slash(people[0], "lbf move", move="d1 f1 f2")
    assert "turn a tile" in text(club.table())
    assert "wrecks" not in text(club.table())


async def test_zoom_in_a_whirlpools_preview_is_turned_too(club):
    first, _ = await club.fish(lbf(bag="W"))
    await club.slash(first, "lbf move", move="a1 b1")
    await club.tap(first, club.table(), "↻ bottom left")
    await club.tap(first, club.table(), "Zoom")
    assert "Orange: small a2." in club.private(first)[-1].attachments[0].description


# Typing


async def moves_after(club, position, *typed):
    first, _ = await club.fish(position)
    for each in typed:
        await club.slash(first, "lbf move", move=each)
    return (await club.match()).progress.moves


@pytest.mark.parametrize(
    ("position", "typed", "played"),
    [
        (lbf("Sc5,Sd4,Sd6", "Se5,Sf6"), ["d6-d5, birth d6, d4-c4"], ["d6-d5", "birth:d6", "d4-c4"]),
        (lbf("Sc5,Sd4,Sd6", "Se5,Sf6", steps=1), ["d6-d5, birth d6"], ["d6-d5", "birth:d6"]),
        (lbf("Sc1", "Sd1,Sf6"), ["c1→d1 · eat, d1→c1"], ["c1-d1", "d1-c1"]),
        (lbf("Sa3"), ["a3 b3 grow c3"], ["a3-b3", "grow", "b3-c3"]),
        (lbf(bag="W"), ["a1 b1", "top left", "confirm"], ["a1-b1", "token:whirlpool", "spin:nw:cw"]),
        (lbf(bag="W"), ["a1 b1", "top left", "↺ Other way", "Confirm"], ["a1-b1", "token:whirlpool", "spin:nw:ccw"]),
        (lbf(bag="W"), ["a1 b1", "confirm"], ["a1-b1", "token:whirlpool"]),
        (lbf("Mc3,Md4"), ["d4", "↓ d3"], ["d4-d3"]),
    ],
)
async def test_ordinary_typing_is_read(club, position, typed, played):
    assert await moves_after(club, position, *typed) == played


async def test_a_square_that_two_fish_reach_asks_which(club):
    first, _ = await club.fish(lbf("Mc3,Md4"))
    question = await club.slash(first, "lbf move", move="d3")
    assert labels(question) == ["c3→d3", "d4→d3"]
    await club.tap(first, question, "d4→d3")
    assert (await club.match()).progress.moves == ["d4-d3"]


# Replays


async def test_a_replay_shows_your_hand_and_one_line_for_each_step(club):
    await club.style("text")
    first, _ = await club.monsters(2, monster("2r,8g,Km/3o,5o,8r"))
    await club.slash(first, "ask", value="8")
    await club.tap_something()
    await club.slash(first, "ask", value="2")
    await club.resign(first)
    replay = await club.slash(first, "replay")
    assert "Your hand: 2 rex (2 steps), 8 gorilla (3 steps), K mech" in words(replay)
    assert "Your hand" not in words(await club.slash(club.eve, "replay"))
    told = []
    while "Next" in labels(replay):
        await club.tap(first, replay, "Next")
        told.append([line.split()[2] for line in text(replay).splitlines() if line.startswith(">")])
    assert told == [["asks"], ["plays"], ["asks", "resigns."]]
    assert "gets" not in text(replay)

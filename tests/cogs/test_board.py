"""Tips, hints, typed moves and Zoom: what comes and goes around the board, and that nothing piles up."""

import re

import pytest

from bot.matches.model.scene import scene
from bot.runtime.background_worker import SLOW_JOBS
from rules_engine.go_monster import cards, events
from tests.club import buttons, labels, text
from tests.diagrams import lbf, monster


def tips(message):
    return re.findall("💡 (.*)", text(message))


async def shuffle_to_and_fro(club, people, turns):
    """The tips that the first player is shown, over some turns in which a small fish crosses a wreck and back."""
    shown = []
    for _ in range(turns):
        assert len(tips(club.table())) <= 1
        shown += tips(club.table())
        await club.to_and_fro(people, 1)
    return shown


async def test_tips_come_one_at_a_time_and_once_to_a_person_across_games_and_restarts(club):
    await club.slash(club.ann, "lbf start", computer="easy")
    assert tips(club.table()) == ["The first to eat five enemy fish wins."]
    await club.resign(club.ann)
    await club.restart()
    await club.slash(club.ann, "lbf start", computer="easy")
    assert "start on" in text(club.table())
    assert "The first to eat five enemy fish wins." not in tips(club.table())


async def test_each_turn_brings_the_next_tip_until_none_is_left(club):
    people = await club.fish(lbf("Sd1", "Sf6"))
    shown = await shuffle_to_and_fro(club, people, 5)
    assert len(shown) == len(set(shown))
    assert "Small fish cross wrecks in one step." in shown
    assert tips(club.table()) == []


async def test_a_tip_stays_through_its_turn_and_each_player_has_their_own(club):
    people = await club.fish(lbf("Sd1", "Sf6"))
    await club.to_and_fro(people, 1)
    assert tips(club.table()) == ["Tap a fish, then where it swims."]
    await club.slash(people[0], "lbf move", move="d1 f1")
    assert tips(club.table()) == ["Tap a fish, then where it swims."]
    await club.slash(people[0], "lbf move", move="f1 d1")
    assert tips(club.table()) == ["**Zoom** shows the enemy's reach."]


async def test_how_to_play_is_under_more(club):
    first, _ = await club.fish()
    assert "How to play" not in labels(club.table())
    assert "How to play" in labels(await club.tap(first, club.table(), "More"))


async def test_remembered_asks_are_true_and_outlast_a_restart(club):
    people = await club.monsters(3)
    remembered = 0
    for _ in range(3):
        for _ in range(10):
            await club.tap_something()
        match = await club.match()
        memory = scene(match, None).memory
        before = re.findall(r"has.\*\*.*?\*\*", text(await club.slash(people[0], "hand")))
        await club.restart()
        match = await club.match()
        assert scene(match, None).memory == memory
        assert scene(match, None, await club.bot.matches.full_history(match)).memory == memory
        assert re.findall(r"has.\*\*.*?\*\*", text(await club.slash(people[0], "hand"))) == before
        for seat, hand in enumerate(match.state.hands):
            assert set(events.values_shown(memory, seat)) <= set(cards.values_in(hand))
        remembered += len(before)
        await club.slash(people[match.turn], "hand")
    assert remembered > 0


async def test_a_typed_tile_is_previewed_and_played_only_when_confirmed(club):
    first, _ = await club.fish(lbf(bag="W"))
    await club.slash(first, "lbf move", move="a1 b1")
    preview = await club.slash(first, "lbf move", move="top left")
    assert "like this?" in text(preview)
    assert (await club.match()).state.wait == "whirlpool"
    await club.tap(first, preview, "↺ Other way")
    await club.tap(first, preview, "Confirm")
    assert (await club.match()).progress.moves[-1] == "spin:nw:ccw"


async def test_a_typed_move_is_answered_with_the_board_in_place_of_the_previous_answer(club):
    await club.style("unicode")
    first, _ = await club.fish(lbf("Sa3"))
    await club.slash(first, "lbf move", move="a3 b3")
    answer = await club.slash(first, "lbf move", move="grow")
    assert [message.id for message in club.private(first)] == [answer.id]
    assert "⚓" in text(answer)
    assert "step 2/2" in text(answer)


async def test_a_tap_on_an_outdated_button_says_that_the_game_has_moved_on(club):
    first, _ = await club.fish(lbf("Sd1"))
    old = buttons(club.table(), "play")[0]["custom_id"]
    await club.slash(first, "lbf move", move="d1 f1")
    before = await club.dump()
    await club.forge(first, club.table(), old)
    assert "The game has moved on" in text(club.table())
    assert await club.dump() == before
    await club.tap_something()
    assert "The game has moved on" not in text(club.table())


@pytest.mark.parametrize(
    ("command", "position", "hint"),
    [
        ("lbf start", lbf("Sa1,Sd4", "Sc4,Sf6", eaten="SSSS,-", steps=1), "**d4→c4**: it wins the game"),
        ("monster start", monster("8g/3o"), "**Ask Computer for an 8**"),
    ],
    ids=["fish", "monster"],
)
async def test_a_hint_is_drawn_on_the_message_that_was_tapped_with_its_reason(club, command, position, hint):
    await club.alone(command, position)
    message = club.table() if command == "lbf start" else await club.slash(club.ann, "hand")
    before = await club.dump()
    private = len(club.private(club.ann))
    await club.tap(club.ann, message, "Hint")
    assert hint in text(message)
    assert len([label for label in labels(message) if "⭐" in label]) == 1
    assert len(club.private(club.ann)) == private
    before[0][0]["aided"] = 1
    assert await club.dump() == before


@pytest.mark.parametrize("orange", ["Sa1,Sc3,Sf1", "Ma3,Sd1", "Mc4,Sd3"])
async def test_hints_followed_through_a_turn_keep_to_the_first_plan(club, orange):
    await club.alone("lbf start", lbf(orange, "Sa6,Md5,Sf6"))
    plan = await club.bot.computers.hint_line(await club.match())
    assert plan
    for played, move in enumerate(plan):
        if (await club.match()).revision > played:
            continue  # It was forced, or came with its step.
        await club.tap(club.ann, club.table(), "Hint")
        [starred] = [button for button in buttons(club.table(), "play") if "⭐" in button["label"]]
        assert starred["custom_id"].endswith((f":play:{move}", f":play:{' '.join(plan[played : played + 2])}"))
        await club.tap(club.ann, club.table(), custom_id=starred["custom_id"])


async def test_zoom_is_a_private_picture_with_alt_text_that_replaces_the_previous_one(club):
    first, _ = await club.fish(lbf("Mc3", "Ld4"))
    await club.tap(first, club.table(), "Zoom")
    [earlier] = club.private(first)
    earlier_id = earlier.id
    await club.tap(first, club.table(), "Zoom")
    [picture] = club.private(first)
    assert picture.id != earlier_id
    assert club.file(picture).startswith(b"\x89PNG")
    assert "In danger: c3." in picture.attachments[0].description


async def test_zoom_is_limited_for_each_person(club, monkeypatch):
    monkeypatch.setattr("bot.runtime.background_worker.SLOW_JOBS", SLOW_JOBS._replace(most=1))
    first, second = await club.fish()
    await club.tap(first, club.table(), "Zoom")
    await club.tap(first, club.table(), "Zoom")
    assert "several times" in text(club.private(first)[-1])
    await club.tap(second, club.table(), "Zoom")
    assert club.private(second)[-1].attachments
    await club.env.advance_time(SLOW_JOBS.seconds + 1)
    await club.tap(first, club.table(), "Zoom")
    assert club.private(first)[-1].attachments


async def test_the_panel_opens_at_once_only_for_someone_alone_against_computers(club):
    await club.slash(club.cy, "monster start", computer="easy")
    [panel] = club.private(club.cy)
    assert "**Cy** 0" in text(panel)
    await club.resign(club.cy)
    await club.monsters()
    assert club.private(club.ann) == []


async def test_release_1s_whirlpool_button_still_turns_the_tile_at_once(club):
    first, _ = await club.fish(lbf(bag="W"))
    await club.slash(first, "lbf move", move="a1 b1")
    match = await club.match()
    await club.forge(first, club.table(), f"1:{match.id}:{match.revision}:play:spin:ne:ccw")
    assert (await club.match()).progress.moves[-1] == "spin:ne:ccw"


@pytest.mark.parametrize(
    ("position", "selection", "offered"),
    [
        (monster("2r,8g/4o/8r"), "8", "ask:8:"),
        (monster("3r,3g/4o/8r", wait="pair"), "3r", "pair:3r,3g:"),
        (monster("3r,3g,3o/4o/8r", wait="pair"), "3r,3o", "pair:3r,3o:"),
    ],
    ids=["value", "card", "partner"],
)
async def test_release_1s_selections_still_lead_to_their_moves(club, position, selection, offered):
    first, *_ = await club.monsters(3, position)
    panel = await club.slash(first, "hand")
    match = await club.match()
    await club.forge(first, panel, f"1:{match.id}:{match.revision}:look:{selection}")
    assert len(buttons(panel, "play")) > 1
    assert all(offered in button["custom_id"] for button in buttons(panel, "play"))

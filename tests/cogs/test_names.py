"""What people type and what they are called, from the command to the table."""

import re

import pytest

from bot.matches.model.values import Seat
from rules_engine.ai import Level
from tests import simulator, solitary
from tests.club import buttons, labels, text
from tests.diagrams import lbf, monster


async def test_a_move_in_quotes_and_a_choice_in_its_buttons_words_are_played(club):
    first, _ = await club.fish(lbf("Sc3"))
    await club.slash(first, "lbf move", move="“c3-b3”!")
    assert "Type `grow` or `skip`" in text(await club.slash(first, "lbf move", move="eh?"))
    await club.slash(first, "lbf move", move="grandir")
    assert (await club.match()).progress.moves == ["c3-b3", "grow"]


async def test_a_tile_without_a_direction_is_previewed(club):
    first, _ = await club.fish(lbf("Sd4").play("d4-e4").play("token:whirlpool"))
    panel = await club.slash(first, "lbf move", move="top left")
    await club.tap(first, panel, "Confirm")
    assert (await club.match()).progress.moves == ["spin:nw:cw"]


@pytest.mark.parametrize("value", ["a queen", "une reine"])
async def test_a_value_with_its_article_is_asked_for(club, value):
    first, _ = await club.monsters(2, monster("2r,Qg/3o,Qr"))
    await club.slash(first, "ask", value=value)
    assert (await club.match()).progress.moves[0] == "ask:Q:1"


async def test_a_name_that_is_typed_with_the_value_is_whom_to_ask(club):
    first, *_ = await club.monsters(3, monster("Ar,8g/3o/8o"))
    assert "an ace and an 8. Which one" in text(await club.slash(first, "ask", value="A, 8"))
    await club.slash(first, "ask", value=f"8 from {(await club.match()).seats[2].name}")
    assert (await club.match()).progress.moves[0] == "ask:8:2"


async def test_three_people_called_sam_have_three_names(club):
    for person in club.people[:3]:
        simulator.rename(club.env, person, "Sam")
    first, *others = await club.monsters(3, monster("8g/3o/4o"))
    in_the_lobby = {person.id: f"Sam №{number}" for number, person in enumerate(club.people[:3], 1)}
    assert [first, *others] != club.people[:3]
    assert labels(await club.slash(first, "hand"), "play") == [in_the_lobby[person.id] for person in others]
    assert in_the_lobby[first.id] in text(club.table())


async def test_each_remove_button_of_a_lobby_says_whom(club):
    table = await club.slash(club.ann, "monster start")
    await club.tap(club.bob, table, "Join")
    for _ in range(2):
        await club.tap(club.ann, table, "Add computer")
    removals = [label for label in labels(table) if "Remove" in label]
    assert removals == ["Remove Bob", "Remove Computer 1", "Remove Computer 2"]
    await club.tap(club.ann, table, "Remove Computer 1")
    assert len((await club.match()).seats) == 3


@pytest.mark.slow
async def test_a_computer_keeps_its_name_and_level_from_the_lobby_to_the_ranking_and_the_rematch(club):
    table = await club.slash(club.ann, "monster start")
    for label in (*["Add computer"] * 3, "Computer 2: switch to strong", "Computer 3: switch to strong"):
        await club.tap(club.ann, table, label)
    await club.tap(club.ann, table, "Computer 3: switch to hard")
    await club.tap(club.ann, table, "Start")
    for _ in range(3):
        await club.resign(club.ann)
        ranked = re.findall(r"Computer \d \(\w+\)", text(club.table()))
        assert sorted(ranked) == ["Computer 1 (normal)", "Computer 2 (strong)", "Computer 3 (hard)"]
        await club.tap(club.ann, club.table(), "Rematch")


async def test_playing_on_from_a_position_keeps_each_seats_name_and_level(club):
    table = await club.slash(club.ann, "monster start")
    await club.tap(club.bob, table, "Join")
    for label in ("Add computer", "Add computer", "Start"):
        await club.tap(club.ann, club.table(), label)
    async with club.bot.matches.changing((await club.match()).id) as match:
        ann, bob = (match.seats[match.seat_of(person.id)] for person in (club.ann, club.bob))
        match.seats = (ann, bob, Seat(computer=Level.EASY), Seat(computer=Level.HARD))
    await club.arrange(monster("4g,Km/4r/5r/6r", buildings="i8"))
    await club.bot.matches.play(match.id, club.ann.id, ["ask:4:1", "pair:4g,4r:i8"], None)
    panel = await club.forge(club.ann, await club.slash(club.ann, "help"), f"1:{match.id}:0:explore:0")
    assert re.findall(r"^\*\*(\w.*?)\*\*", text(panel), re.MULTILINE) == ["Bob", "Computer 1", "Computer 2", "Ann"]
    await club.tap(club.ann, panel, "Play from here")
    assert re.findall(r"^\*\*(Computer.*?)\*\*", text(panel), re.MULTILINE) == [
        "Computer for Bob",
        "Computer 1",
        "Computer 2",
    ]
    assert [seat.computer for seat in (await solitary.live_match(club, club.ann)).seats[2:]] == ["easy", "hard"]

    assert "Computer" not in text(await club.slash(club.ann, "games"))
    await solitary.play(club, club.ann, panel, "ask:4:1")
    menu = await club.tap(club.ann, panel, "More")
    assert "Computer for Bob" in text(await club.tap(club.ann, menu, "History"))
    tried = await solitary.live_match(club, club.ann)
    await club.bot.matches.resign(tried.id, club.ann.id)
    replay = await club.forge(club.ann, panel, f"1:{tried.id}:0:replay:")
    assert "Computer for Bob" in text(replay)
    assert b"Computer for Bob" in club.file(await club.tap(club.ann, replay, "Download"))


async def test_a_winner_whose_name_draws_nothing_is_still_named(club):
    simulator.rename(club.env, club.ann, "\u3164")
    await club.fish()
    await club.resign(club.bob)
    assert "🏆 Nameless wins" in text(club.table())


async def test_any_action_brings_a_name_up_to_date(club):
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    table = club.table()
    simulator.rename(club.env, club.ann, "Zoe")
    await club.slash(club.ann, "help")
    assert "`1` Zoe" in text(await club.slash(club.bob, "leaderboard"))
    simulator.rename(club.env, club.bob, "Yan")
    await club.tap(club.ann, table, "Rematch")
    await club.tap(club.bob, table, "Rematch")
    assert {seat.name for seat in (await club.match()).seats} == {"Zoe", "Yan"}
    assert "Yan" in text(club.table())


async def test_a_name_that_changes_back_is_brought_up_to_date(club):
    await club.slash(club.bob, "help")
    simulator.rename(club.env, club.bob, "Yan")
    table = await club.slash(club.ann, "lbf start", opponent=club.bob)
    simulator.rename(club.env, club.bob, None)
    await club.tap(club.bob, table, "Decline")
    assert "Bob declined" in text(table)


@pytest.mark.slow
async def test_forty_challenges_are_listed_in_pages(club):
    for number in range(40):
        channel = club.guild.create_text_channel(f"c{number}")
        await club.slash(club.member(f"p{number}"), "lbf start", channel, opponent=club.ann)
    page = await club.slash(club.ann, "games")
    assert "page 1 of" in text(page)
    listed = text(page).count("https://")
    while onward := [button for button in buttons(page, "games") if button["label"] == "Next"]:
        listed += text(await club.tap(club.ann, page, custom_id=onward[0]["custom_id"])).count("https://")
    assert listed == 40

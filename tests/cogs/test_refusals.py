"""Each mistake gets a private sentence that says why, and changes nothing."""

import re

import pytest

from tests import simulator
from tests.club import buttons, text
from tests.diagrams import lbf, monster


@pytest.fixture
def refused(club):
    async def check(action, why):
        stored = await club.dump()
        shown = [text(message) for message in club.public()]
        reply = await action
        assert reply.ephemeral
        assert why in text(reply)
        assert await club.dump() == stored
        assert [text(message) for message in club.public()] == shown

    return check


async def test_commands_with_no_game(club, refused):
    for command, options in [("board", {}), ("hand", {}), ("resign", {}), ("ask", {"value": "8"})]:
        await refused(club.slash(club.ann, command, **options), "no game in this channel")
    await refused(club.slash(club.ann, "lbf move", move="a1-a2"), "no game in this channel")
    await refused(club.slash(club.mod, "end"), "no game in this channel")
    assert await club.ann.autocomplete(club.channel, "ask", "value", "") == []
    assert await club.ann.autocomplete(club.channel, "lbf move", "move", "") == []


@pytest.mark.parametrize("command", ["lbf start", "monster start"])
async def test_impossible_opponents(club, refused, command):
    other_bot = club.guild.add_member(club.env.create_user("Robo", bot=True))
    await refused(club.slash(club.ann, command, opponent=club.ann), "can't challenge yourself")
    await refused(club.slash(club.ann, command, opponent=other_bot), "Other bots can't play")


async def test_a_challenge_is_for_its_two_people(club, refused):
    await refused(club.slash(club.ann, "lbf start", opponent=club.bob, computer="easy"), "not both")
    table = await club.slash(club.ann, "lbf start", opponent=club.bob)
    await refused(club.tap(club.cy, table, "Accept"), "This challenge is for Bob")
    await refused(club.tap(club.cy, table, "Decline"), "not playing")
    await refused(club.tap(club.ann, table, "Accept"), "your own challenge")
    await refused(club.tap(club.ann, table, "Decline"), "your own challenge")
    await refused(club.tap(club.bob, table, "Cancel"), "Only Ann")
    await refused(club.slash(club.ann, "lbf move", move="a1-a2"), "not started")


async def test_a_lobby_is_its_openers(club, refused):
    table = await club.slash(club.ann, "monster start")
    await club.tap(club.bob, table, "Join")
    await refused(club.tap(club.bob, table, "Join"), "already in")
    await refused(club.tap(club.bob, table, "Start"), "Only Ann")
    await refused(club.tap(club.bob, table, "Add computer"), "Only Ann")
    await refused(club.slash(club.bob, "hand"), "not started")


async def test_little_big_fish(club, refused):
    first, second = await club.fish(lbf("Sa4,Sd4", "Mc4,Sf6"))
    await refused(club.tap(second, club.table(), "d4"), f"wait for {first.name}")
    await refused(club.tap(club.cy, club.table(), "d4"), "not playing")
    await refused(club.slash(second, "lbf move", move="f6-d6"), "not your turn")
    await refused(club.slash(first, "ask", value="8"), "not for Little Big Fish games")
    assert "end" not in first.available_commands(club.channel)
    assert "settings" not in first.available_commands(club.channel)
    assert "end" in club.mod.available_commands(club.channel)
    for move, why in [
        ("d4-c4", "A small fish can't eat the medium one on c4. Grow on plankton first."),
        ("d4 e5", "diagonally"),
        ("c4c3", "your opponent's"),
        ("d4-g4", "no square g4"),
        ("@everyone", "can't read"),
        ("a1 " * 40, "too long"),
        ("d4 d3 f3 f2 f1", "only two steps"),
        ("d4-d3, a4-c6", "Nothing was played, because of a later move in what you typed. c6 is too far from a4"),
    ]:
        await refused(club.slash(first, "lbf move", move=move), why)
    await club.slash(first, "lbf move", move="d4-d3")
    await refused(club.slash(first, "lbf move", move="d3 d4 d3"), "more than is left")


async def test_go_monster(club, refused):
    first, second, _ = await club.monsters(3, monster("2r,8g/3o,8r/4o"))
    await refused(club.slash(first, "ask", value="banana"), "not a card value")
    await refused(club.slash(first, "ask", value="K"), "you don't have a king")
    await refused(club.slash(first, "ask", value="8", player=first), "can't ask yourself")
    await refused(club.slash(first, "ask", value="8", player=club.eve), "not playing in this game")
    await refused(club.slash(second, "ask", value="8"), "not your turn")
    await refused(club.slash(club.eve, "hand"), "not playing")
    await refused(club.tap(club.eve, club.table(), "My hand"), "not playing")
    await refused(club.slash(first, "lbf move", move="a1-a2"), "not for Go Monster! games")
    await club.slash(first, "ask", value="8", player=second)
    await refused(club.slash(first, "ask", value="2"), "You hold a pair")


async def test_buttons_that_this_bot_never_made(club, refused):
    first, _ = await club.fish(lbf())
    match = await club.match()
    forged = {
        "3:x:0:play:": "don't know that button",
        f"1:{match.id}:0:dance:": "don't know that button",
        "1:nosuchid:0:play:a1-b1": "no record of that match",
        f"1:{match.id}:0:play:token:grow": "nothing to choose",
        f"1:{match.id}:0:hint:": "only for games against computers",
        f"1:{match.id}:0:claim:": "has not run out",
        f"1:{match.id}:0:history:x": "don't know that button",
    }
    for custom_id, why in forged.items():
        await refused(club.forge(first, club.table(), custom_id), why)


async def test_a_double_tap_plays_once_and_brings_the_current_board(club):
    first, _ = await club.fish(lbf("Sd4"))
    await club.tap(first, club.table(), "d4")
    down = next(button["custom_id"] for button in buttons(club.table(), "play") if "d3" in button["label"])
    for _ in range(2):
        assert "step 2/2" in text(await club.forge(first, club.table(), down))
    assert (await club.match()).revision == 1


async def test_an_old_panel_and_a_button_of_an_earlier_match_play_nothing(club):
    first, second = await club.monsters(2, monster("2r,8g/3o,4r"))
    panel = await club.slash(first, "hand")
    ask_eight = buttons(panel, "play")[1]["custom_id"]
    await club.tap(first, panel, custom_id=buttons(panel, "play")[0]["custom_id"])
    await club.tap_something()
    before = await club.dump()
    assert (await club.forge(first, panel, ask_eight)).ephemeral
    assert await club.dump() == before
    await club.resign(second)
    await club.monsters(2, monster("2r,8g/3o,4r"))
    before = await club.dump()
    assert "resigned" in text(await club.forge(first, panel, ask_eight))
    assert await club.dump() == before


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", ["_a_b_", "@everyone", "<@&1>", "[x](http://y)", "```", "# big", "\u202eשלום", "<t:1>:ok:||x||"]
)
async def test_a_name_stays_plain_text_everywhere_and_pings_nobody(club, name):
    club.people[0] = club.ann = club.member("ann", nick=name)
    await club.fish()
    await club.play_turns(2)
    await club.resign(club.bob)
    await club.slash(club.bob, "stats", player=club.ann)
    await club.slash(club.bob, "leaderboard")
    await club.slash(club.bob, "replay")
    await club.monsters(3)
    await club.play_turns(1)
    shown = [text(message) for message in simulator.stored(club.env, club.channel)]
    assert sum(simulator.reads_as(each, name.replace("\u202e", "")) for each in shown) >= 5
    assert not any(re.search(r"(?<!\\)" + re.escape(name), each) for each in shown)
    assert all(simulator.pinged(message) <= {club.ann.id, club.bob.id, club.cy.id} for message in club.public())

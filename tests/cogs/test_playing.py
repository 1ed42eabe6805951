"""The table and the panel, choice by choice."""

import pytest

from tests import simulator
from tests.club import buttons, labels, text
from tests.diagrams import lbf, monster


def origins(table):
    """The squares that the steps on offer start from."""
    return {button["custom_id"].split(":")[4][:2] for button in buttons(table, "play")}


async def history(club):
    return text(await club.tap(club.eve, await club.tap(club.eve, club.table(), "More"), "History"))


async def test_a_fish_stays_selected_and_its_buttons_say_what_awaits(club):
    await club.style("unicode")
    first, _ = await club.fish(lbf("Sa4,Sd4", "Sc4,Sf6"))
    table = club.table()
    await club.tap(first, table, "a4")
    assert labels(table, "play") == [
        "↓ a3",
        "↑ a5 · birth",
        "b3 and grow",
        "b3, don't grow",
        "b6 · surprise",
        "c4 · eat",
        "c5 and grow",
        "c5, don't grow",
    ]
    assert text(table).count("🎯") == 5 + 1, "on the sea, and in its legend"
    assert text(table).count("🍴") == 1 + 1
    await club.tap(first, table, "d4")
    await club.tap(first, table, "↓ d3")
    assert "step 2/2" in text(table)
    assert origins(table) == {"d3"}
    assert "f3" in labels(table, "play")


async def test_a_fish_stays_selected_through_a_whirlpool(club):
    first, _ = await club.fish(lbf("Sa1,Sf1", bag="W"))
    await club.slash(first, "lbf move", move="a1 b1")
    await club.tap(first, club.table(), "↻ bottom left")
    await club.tap(first, club.table(), "Confirm")
    assert origins(club.table()) == {"a2"}


@pytest.mark.parametrize(
    ("position", "move", "told"),
    [
        (lbf("Sd1,Sd3,Se2"), "d3-d2", "a fish is born on d3"),
        (lbf("Sa1,Sf1", "Lc3,Sf6", bag="F"), "a1-b1", "loses a small fish on b1, **hooks a large fish** on c3"),
        (lbf("Lb1,Sf6", "Ma1", steps=1), "f6-d6", "can't move, and passes"),
    ],
)
async def test_what_needs_no_choosing_is_played_and_told(club, position, move, told):
    first, _ = await club.fish(position)
    await club.slash(first, "lbf move", move=move)
    assert told in await history(club)
    assert (await club.match()).progress.state.wait == "step"


@pytest.mark.parametrize(("position", "move"), [(lbf("Sa3"), "a3 b3 c3"), (lbf(bag="G"), "a1-b1, b1-c1")])
async def test_a_typed_turn_stops_at_a_choice_or_a_surprise(club, position, move):
    first, _ = await club.fish(position)
    assert "has come up before the rest" in text(await club.slash(first, "lbf move", move=move))
    assert (await club.match()).progress.state.steps == 1


async def test_a_step_is_undone_freely_until_a_token_is_drawn(club):
    first, second = await club.fish(start := lbf("Sa1,Sa3", bag="G"))
    await club.slash(first, "lbf move", move="a3-b3 grow")
    assert "not your turn" in text(await club.tap(second, club.table(), "Undo"))
    await club.tap(first, club.table(), "Undo")
    match = await club.match()
    assert match.progress.state == start
    assert match.revision == 3
    await club.slash(first, "lbf move", move="a1-b1")
    assert "Undo" not in labels(club.table())
    await club.slash(first, "lbf move", move="b1-c1")
    assert "Take back my turn" not in labels(await club.tap(first, club.table(), "More"))


async def test_a_turn_is_taken_back_with_consent(club):
    first, second = await club.fish(start := lbf("Sd1"))
    await club.slash(first, "lbf move", move="d1 f1 d1")
    await club.offer(first, "Take back my turn")
    assert [simulator.pinged(ping) for ping in club.pings()] == [{second.id}]
    assert "your own offer" in text(await club.tap(first, club.table(), "Accept"))
    await club.tap(second, club.table(), "Accept")
    assert (await club.match()).progress.state == start
    assert f"{first.name} took a turn back" in text(club.table())
    assert not club.pings()


async def test_the_computer_always_agrees_to_a_takeback(club):
    await club.alone("lbf start", before := lbf("Sd1", "Lc6", tiles="B3,G1,R0,Y0", steps=1))
    await club.slash(club.ann, "lbf move", move="d1 f1")
    assert (await club.match()).revision > 2
    assert "Offer a draw" not in labels(await club.tap(club.ann, club.table(), "More"))
    await club.offer(club.ann, "Take back my turn")
    assert (await club.match()).progress.state == before


async def test_a_draw_is_declined_cannot_be_pressed_and_is_then_agreed(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.offer(first, "Offer a draw")
    old = buttons(club.table(), "agree")[0]["custom_id"]
    await club.tap(second, club.table(), "Decline")
    assert "already made an offer" in text(await club.offer(first, "Offer a draw"))
    await club.slash(first, "lbf move", move="d1 f1 d1")
    await club.offer(first, "Offer a draw")
    await club.forge(second, club.table(), old)
    assert (await club.match()).playing
    await club.tap(second, club.table(), "Accept")
    assert "It's a draw" in text(club.table())


async def test_resigning_is_confirmed_first(club):
    first, second = await club.fish()
    await club.tap(first, await club.slash(first, "resign"), "Keep playing")
    assert (await club.match()).playing
    await club.resign(first)
    assert f"{second.name} wins\n{first.name} resigned" in text(club.table())


async def test_ask_without_a_player_asks_whom_and_a_pair_is_a_card_a_partner_and_a_square(club):
    await club.style("unicode")
    first, second, third = await club.monsters(3, monster("3r,3g,3o,8g/4o/8r", wait="pair"))
    watching = await club.slash(second, "hand")
    panel = await club.tap(first, club.table(), "My hand")
    for selection in (":look:3r", "3o"):
        [card] = [button for button in buttons(panel, "look") if button["custom_id"].endswith(selection)]
        await club.tap(first, panel, custom_id=card["custom_id"])
    assert labels(panel, "play") == ["b7💥", "c8💥", "1 · a6", "2 · d9"]
    await club.tap(first, panel, "c8💥")
    assert "smashed 1" in text(watching)
    panel = await club.slash(first, "ask", value="8")
    assert labels(panel, "play") == [second.name, third.name]
    await club.tap(first, panel, third.name)
    assert f"took an 8 from {third.name}" in text(club.table())
    assert f"asks {third.name} for an 8 and gets 8🦖" in await history(club)
    assert [message.id for message in club.private(first)] == [panel.id]


async def test_history_pages_through_the_whole_game(club):
    await club.monsters(2)
    match = await club.skip_turns()
    page = await club.tap(club.eve, await club.tap(club.eve, club.table(), "More"), "History")
    told = text(page)
    while "Earlier" in labels(page):
        told += text(await club.tap(club.eve, page, "Earlier"))
    moves = (await club.bot.matches.full_history(match)).moves
    assert "page 1 of" in text(page)
    assert told.count("asks ") == sum(move.startswith("ask") for move in moves)
    assert told.count("plays ") == sum(move.startswith("pair") for move in moves)


async def test_the_computer_takes_over_a_leavers_seat_and_the_leaver_ranks_last(club):
    first, *_ = await club.monsters(3)
    panel = await club.slash(first, "hand")
    await club.resign(first)
    assert f"Computer for {first.name}" in text(club.table())
    assert (await club.match()).turn == 1
    assert "•" not in text(panel)
    assert not buttons(panel, "play", "look")
    assert "not playing" in text(await club.slash(first, "hand"))
    await club.skip_turns()
    assert f"🥉 {first.name}" in text(club.table())


async def test_a_match_ends_when_no_person_is_left(club):
    table = await club.slash(club.ann, "monster start")
    for label in ("Add computer", "Add computer", "Start"):
        await club.tap(club.ann, table, label)
    await club.resign(club.ann)
    assert "🥉 Ann" in text(table)


async def test_the_table_is_painted_once_for_a_computers_turn(club):
    await club.slash(club.ann, "lbf start", computer="easy")
    for _ in range(12):
        before = len(club.env.http_requests)
        await club.tap_something()
        edits = [request for request in club.env.http_requests[before:] if request.method == "PATCH"]
        assert len(edits) == (not (await club.match()).progress.turns[-1])


async def test_without_a_token_the_middle_of_a_turn_reaches_the_table_and_open_panels(club):
    first, second = await club.monsters(2, monster("2r,8g,Kr/2g,8r,Qr"))
    await club.env.advance_time(15 * 60)
    await club.slash(first, "ask", value="2")
    assert "took a 2" in text(club.table())
    watching = await club.slash(second, "hand")
    await club.tap_something()
    await club.slash(first, "ask", value="8")
    assert "took a 2 and an 8 from you" in text(watching)
    assert f"took a 2 and an 8 from {second.name}" in text(club.table())

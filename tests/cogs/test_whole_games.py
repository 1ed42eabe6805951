"""Whole games through the simulator, by buttons and by typing."""

import pytest

from bot.hosting.commands.check import replays
from bot.ui.sprites import variants
from rules_engine.bits import members
from rules_engine.go_monster import cards
from tests.club import buttons, labels, text


@pytest.mark.parametrize("last_fish_loses", [False, True])
async def test_two_people_play_little_big_fish_by_buttons(club, last_fish_loses):
    people = await club.fish(last_fish_loses=last_fish_loses)
    before = len(club.env.http_requests)
    match = await club.play_out()
    state = match.progress.state
    assert state.floor == last_fish_loses
    [winner] = state.outcome.winners
    assert f"{people[winner].name} wins" in text(club.table())
    assert labels(club.table())[:2] == ["Rematch", "Replay"]
    assert len(club.public()) == 1
    assert await replays(club.bot.matches, match.id)
    others = [request.method for request in club.env.http_requests[before:] if not request.path.endswith("/callback")]
    assert others == ["DELETE"], "one request a click, and the opening ping is deleted"


async def test_two_people_play_little_big_fish_by_typing_what_is_suggested(club):
    people = await club.fish()
    while (match := await club.match()).live:
        who = people[match.turn]
        choices = await who.autocomplete(club.channel, "lbf move", "move", "")
        eager = [choice for choice in choices if "eat" in choice["name"]]
        reply = await club.slash(who, "lbf move", move=club.rng.choice(eager or choices)["value"])
        assert [message.id for message in club.private(who)] == [reply.id]
    assert "Rematch" in labels(club.table())


@pytest.mark.parametrize(("seats", "scatter"), [(2, False), (3, True), (4, False)])
async def test_go_monster_is_played_in_the_panels(club, seats, scatter):
    people = await club.monsters(seats, scatter=scatter)
    match = await club.play_out()
    state = match.progress.state
    table = text(club.table())
    for seat, person in enumerate(people):
        assert f"{person.name} · **{state.scores[seat]}\u00a0pt" in table
        for card in members(state.hands[seat]):
            monster = club.bot.delivery.emoji.written[variants.monster_icon(cards.suit_of(card))]
            assert f"{cards.VALUES[cards.value_of(card)]}\u2060{monster}" in table
        [panel] = club.private(person)
        assert text(panel) == table
    assert len(club.public()) == 1
    assert await replays(club.bot.matches, match.id)


async def test_go_monster_is_played_with_ask(club):
    people = await club.monsters()
    while (match := await club.match()).live:
        who = people[match.turn]
        if match.state.wait == "pair":
            await club.tap_something()
            continue
        value = club.rng.choice(await who.autocomplete(club.channel, "ask", "value", ""))["value"]
        panel = await club.slash(who, "ask", value=value)
        assert [each.id for each in club.private(who)] == [panel.id]
        assert (await club.match()).revision > match.revision
    assert "Rematch" in labels(club.table())


@pytest.mark.unabridged
@pytest.mark.parametrize("command", ["lbf start", "monster start"])
async def test_a_whole_game_against_the_computer(club, command):
    await club.slash(club.ann, command, computer="easy")
    match = await club.play_out()
    assert match.status == "finished"
    assert not club.pings()
    assert "rating" not in text(club.table())


@pytest.mark.parametrize("start", ["fish", "monsters"])
async def test_the_old_buttons_work_after_every_restart(club, start):
    await getattr(club, start)()
    for _ in range(4):
        revision = (await club.match()).revision
        await club.restart()
        assert {button["custom_id"].split(":")[2] for button in buttons(club.table(), "more")} == {str(revision)}
        await club.tap_something()
        assert (await club.match()).revision > revision
    assert len(club.tables()) == 1

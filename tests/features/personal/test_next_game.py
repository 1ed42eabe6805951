"""Next game: many games from one message, and who may see them away from their tables."""

import pytest

from tests import simulator
from tests.club import Club, buttons, labels, text, words
from tests.diagrams import lbf, monster
from tests.features.personal.regular import shown_match


async def id_in(club, channel):
    return (await club.match(channel)).id


async def test_three_games_are_played_from_the_dm_by_nearest_deadline(club, ann, both_speeds):
    await ann.choose("Text", "By DM")
    channels = [await ann.game() for _ in range(3)][::-1]
    for channel in channels:
        await ann.bob_plays(channel)
        await club.env.advance_time(60)
    await club.tap(club.ann.user, ann.dms()[0], "Next game")
    [panel] = club.private(club.ann, ann.dm_channel)
    assert "3 games wait" in text(panel)
    for channel in channels:
        assert "```" in text(panel)
        await ann.play_turn(panel, channel)
        assert "Game before: … **Ann** swims" in text(panel) or channel is channels[-1]
        assert "<:" in text(club.table(channel))
        assert "➜ **Bob**" in text(club.table(channel))
        if channel is channels[0]:
            await club.restart()
    assert "No other game waits" in text(panel)
    assert [each.id for each in club.private(club.ann, ann.dm_channel)] == [panel.id]


async def test_the_message_follows_only_the_game_that_it_shows(club, ann):
    first, second = await ann.waiting_game(), await ann.waiting_game()
    panel = await ann.next_game()
    await ann.play_turn(panel, first)
    await ann.bob_plays(first)
    assert shown_match(panel) == await id_in(club, second)
    await ann.play_turn(panel, second)
    await ann.play_turn(panel, first)
    await club.slash(club.bob, "lbf move", first, move="d1 c1 d1")
    assert buttons(panel, "play")
    assert all(each["custom_id"].startswith("2:") for each in buttons(panel, "play", "more"))


async def test_the_button_skips_a_game_and_comes_round_again(club, ann):
    ids = []
    for _ in range(3):
        ids.append(await id_in(club, await ann.waiting_game()))
    panel = await ann.next_game()
    for expected in [*ids, ids[0]]:
        assert shown_match(panel) == expected
        await club.tap(club.ann.user, panel, "Next game")


async def test_a_double_tap_on_the_last_move_plays_nothing_in_the_next_game(club, ann):
    first = await ann.waiting_game()
    second = await ann.waiting_game()
    panel = await ann.next_game()
    await ann.tap_a_move(panel)
    last_step = next(each["custom_id"] for each in buttons(panel, "play") if each["custom_id"].endswith("-f6"))
    before = (await club.match(second)).revision
    for _ in range(2):
        await club.forge(club.ann.user, panel, last_step)
        assert shown_match(panel) == await id_in(club, second)
    assert (await club.match(second)).revision == before
    assert not (await club.match(first)).is_turn_of(club.ann.id)
    assert club.private(club.ann, ann.dm_channel)


async def test_a_win_is_told_before_the_next_game(club, ann):
    first = await ann.waiting_game(position=lbf("Sd1", "Sc1"))
    panel = await ann.next_game()
    await ann.waiting_game()
    await club.tap(
        club.ann.user, panel, custom_id=next(b for b in buttons(panel, "play") if "eat" in b["label"])["custom_id"]
    )
    assert "Ann wins" in text(panel)
    assert "Ann wins" in text(club.table(first))
    assert shown_match(panel) != await id_in(club, first)


async def test_a_hand_is_played_from_another_server_under_its_own_name(club, ann):
    await ann.choose("Text")
    await club.monsters(pace="daily")
    await ann.seat(club.ann, club.channel)
    await club.arrange(monster("2r,8g/3o,Kr"))
    elsewhere = Club(club.env, club.settings)
    visitor = elsewhere.guild.add_member(club.ann.user, nick="Stranger")
    await club.env.settle()
    await simulator.deny(club.env, elsewhere.channel, send_messages=False)
    panel = await elsewhere.slash(visitor, "games")
    await club.tap(visitor, panel, "Next game")
    assert "2 rex" in labels(panel)[0]
    assert "K rex" not in words(panel)
    await ann.play_turn(panel, club.channel, visitor)
    assert "Stranger" not in text(club.table())
    assert elsewhere.public() == []
    assert [each.id for each in elsewhere.private(visitor)] == [panel.id]


async def test_zoom_hint_and_more_work_in_a_remote_panel(club, ann):
    await club.alone("lbf start", lbf("Sd1"))
    panel = await ann.next_game()
    await club.tap(club.ann.user, panel, "Hint")
    assert "⭐" in text(panel)
    await club.tap(club.ann.user, panel, "Zoom")
    assert club.file(club.private(club.ann, ann.dm_channel)[-1]).startswith(b"\x89PNG")
    await club.tap(club.ann.user, panel, "More")
    menu = club.private(club.ann, ann.dm_channel)[-1]
    for label in ("Resign", "Yes, resign"):
        await club.tap(club.ann.user, menu, label)
    assert (await club.match()).finished
    assert labels(panel) == ["More", "Next game"]


async def leave(club, channel):
    club.guild.remove_member(club.ann)


async def be_barred(club, channel):
    await club.bar(club.ann)


async def lose_sight(club, channel):
    await simulator.deny(club.env, channel, club.ann, view_channel=False)


@pytest.mark.parametrize(
    ("mishap", "why"), [(leave, "no longer on"), (be_barred, "barred you"), (lose_sight, "can't open that game")]
)
async def test_every_button_stops_working_for_someone_who_is_shut_out(club, ann, mishap, why):
    channel = await ann.waiting_game()
    panel = await ann.next_game()
    await club.tap(club.ann.user, panel, "More")
    menu = club.private(club.ann, ann.dm_channel)[-1]
    await mishap(club, channel)
    shown = text(panel)
    before = await club.dump()
    for message in (panel, menu):
        for each in buttons(message):
            if each["label"] not in ("Next game", "How to play"):
                await club.forge(club.ann.user, message, each["custom_id"])
                assert why in text(club.private(club.ann, ann.dm_channel)[-1]), each
    assert await club.dump() == before
    await club.tap(club.bob, await club.tap(club.bob, club.table(channel), "More"), "Offer a draw")
    assert text(panel) == shown
    await club.tap(club.ann.user, panel, "Next game")
    assert why in text(panel)
    assert labels(panel) == ["Next game"]
    assert "<:" not in text(panel)


async def test_a_barred_player_goes_on_at_the_table(club, ann):
    channel = await ann.waiting_game()
    await club.bar(club.ann)
    await ann.ann_plays(channel)
    assert (await club.match(channel)).is_turn_of(club.bob.id)


async def test_nobody_else_gets_a_remote_panel(club, ann):
    await ann.waiting_game()
    [zoom] = buttons(await ann.next_game(), "zoom")
    own = await club.slash(club.cy.user, "me")
    for action in ("zoom", "hand", "my_board", "history"):
        assert "not playing" in text(await club.forge(club.cy.user, own, zoom["custom_id"].replace("zoom", action)))


async def test_while_discord_cannot_say_who_is_there_nothing_is_shown(club, ann, monkeypatch):
    await ann.waiting_game()

    async def no_members(route, body, send):
        if "/members/" in route.path:
            raise simulator.error(503)
        return await send()

    simulator.intercept(monkeypatch, no_members)
    assert "can't reach" in text(await ann.next_game())


async def test_where_the_bot_can_only_answer_it_gives_the_link_and_goes_on(club, ann):
    there = club.away(simulator.Away.FRIENDS)
    guest = await ann.waiting_game(there)
    channels = []
    for _ in range(2):
        channels.append(await ann.waiting_game())
    panel = await ann.next_game()
    assert f"/@me/{guest.id}/" in text(panel)
    await club.tap(club.ann.user, panel, "Next game")
    for channel in channels:
        await ann.play_turn(panel, channel)
    assert f"/@me/{guest.id}/" in text(panel)


async def test_with_nothing_waiting_it_says_so(club, ann):
    await ann.game()
    await club.slash(club.ann, "practice", game="lbf")
    assert "No game waits" in text(await ann.next_game())

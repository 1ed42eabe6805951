"""Places where the bot is a guest. `simulation` checks that it makes no request there with its own token."""

import json

import pytest

from tests import simulator
from tests.club import buttons, labels, text
from tests.simulator import Away

HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture(params=Away, ids=lambda kind: kind.name.lower())
def there(club, request):
    return club.away(request.param)


@pytest.fixture
def friends(club):
    return club.away(Away.FRIENDS)


@pytest.mark.sweep
async def test_fish_is_played_to_the_end_across_silence_and_a_restart(there):
    await there.fish()
    assert (await there.match()).clock.pace == "slow"
    await there.play_turns(2)
    await there.env.advance_time(9 * HOUR)
    await there.restart()
    assert (await there.play_out()).finished
    assert "Rematch" in labels(there.table())
    assert (await there.dump())[3] == [], "nothing is rated"


@pytest.mark.slow
async def test_cards_are_played_to_the_end_with_a_computer_and_hands_stay_private(there):
    table = await there.slash(there.ann, "monster start", computer="easy", opponent=there.bob)
    await there.tap(there.bob, table, "Join")
    await there.tap(there.ann, table, "Start")
    await there.play_turns(1)
    await there.restart()
    await there.env.advance_time(2 * HOUR)
    assert "not playing" in text(await there.tap(there.cy, table, "My hand"))
    assert not any(buttons(message, "play", "look") for message in there.public())
    assert (await there.play_out()).finished


async def test_the_computer_moves_on_the_table_through_the_tap_before(there):
    table = await there.slash(there.ann, "lbf start", computer="easy")
    await there.play_turns(2)
    match = await there.match()
    assert {button["custom_id"].split(":")[2] for button in buttons(table, "look")} == {str(match.revision)}


async def test_the_ping_follows_the_move_if_the_next_player_is_silent(friends):
    _, second = await friends.fish()
    await friends.env.advance_time(HOUR)
    before = len(friends.pings())
    await friends.tap_something()
    await friends.env.advance_time(130)
    assert "your turn" in text(friends.pings()[-1])
    assert simulator.pinged(friends.pings()[-1]) == {second.id}
    assert len(friends.pings()) <= before + 1


async def test_players_who_are_there_are_not_pinged(friends):
    await friends.fish()
    await friends.play_turns(2)
    assert not any("your turn" in text(ping) for ping in friends.pings())


async def test_time_is_judged_at_the_next_tap_and_claimed_under_more(friends):
    _, second = await friends.fish(pace="live")
    await friends.env.advance_time(HOUR)
    await friends.tap(second, friends.table(), "More")
    assert "Time ran out" in text(friends.table())
    await friends.tap(second, friends.private(second)[-1], "Claim")
    assert (await friends.match()).ending == "timed_out"


@pytest.mark.parametrize("kind", [Away.FRIENDS, Away.GROUP])
async def test_only_its_players_end_a_match_and_only_one_that_is_going_nowhere(club, kind):
    there = club.away(kind)
    await there.slash(there.ann, "lbf start", opponent=there.bob)
    await there.env.advance_time(HOUR)
    assert "only by its own players" in text(await there.slash(there.cy, "end"))
    assert "Replace it" not in labels(await there.slash(there.cy, "monster start"))
    await there.tap(there.bob, there.table(), "Accept")
    assert "only by its own players" in text(await there.slash(there.ann, "end"))
    await there.env.advance_time(3 * DAY + 60)
    assert "only by its own players" in text(await there.slash(there.cy, "end"))
    _, waiting = await there.seated()
    assert f"**{waiting.name}** stopped" in text(await there.slash(waiting, "end"))
    assert not (await there.match()).live


async def test_a_server_without_the_bot_says_once_what_is_missing(club):
    there = club.away(Away.SERVER)
    for _ in range(2):
        await there.tap(there.ann, await there.slash(there.ann, "lbf start"), "Cancel")
    [note] = there.private(there.ann)
    assert "not a member of this server" in text(note)


async def test_where_replies_are_forced_private_practice_is_offered(club):
    there = club.away(Away.SERVER)
    await simulator.deny(club.env, there.channel, there.ann, use_external_apps=False)
    reply = await there.slash(there.ann, "lbf start")
    assert "Use External Apps" in text(reply)
    assert (await there.dump())[0] == []
    await there.tap(there.ann, reply, "Practise")
    assert buttons(reply, "play")


async def test_a_finished_game_stays_in_its_conversation_except_for_its_players(club, friends):
    await friends.fish()
    await friends.play_turns(2)
    await friends.resign(friends.bob)
    match = await friends.match()
    group = club.away(Away.GROUP)
    assert "Replay" in text(await friends.slash(friends.ann, "replay"))
    assert "nothing to replay" in text(await group.slash(group.cy, "replay"))
    assert "somewhere else" in text(await group.slash(group.cy, "replay", match=match.id))
    assert "only their own" in text(await group.slash(group.cy, "stats", player=group.ann))
    assert "No game has counted" in text(await club.slash(club.cy, "stats", player=club.ann))
    assert "1 win" in text(await group.slash(group.ann, "stats"))
    assert "Replay" in text(await group.slash(group.ann, "replay", match=match.id))


async def test_erasing_one_friend_leaves_the_others_games(club, friends):
    await friends.fish()
    await friends.play_turns(2)
    await friends.resign(friends.ann)
    await friends.slash(friends.bob, "practice", game="lbf")
    await friends.slash(friends.ann, "practice", game="lbf")
    menu = await friends.slash(friends.ann, "privacy")
    exported = json.loads(friends.file(await friends.tap(friends.ann, menu, "Export")))
    assert len(exported["matches"]) == 2
    await friends.tap(friends.ann, await friends.tap(friends.ann, menu, "Erase"), "Yes, erase everything")
    assert len((await club.dump())[0]) == 2
    assert "Former player" in text(await friends.slash(friends.bob, "replay"))
    assert "1 win" in text(await friends.slash(friends.bob, "stats"))
    assert "practice" in text(await friends.slash(friends.bob, "games"))
    assert "No game has counted" in text(await friends.slash(friends.ann, "stats"))

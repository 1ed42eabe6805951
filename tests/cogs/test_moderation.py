"""Blocks, bars, and removing someone from a lobby."""

import json

import pytest

from tests import simulator
from tests.club import labels, text
from tests.delivery.seeing import more_channels

NO_GAME = "can't set up a game with that person"
NO_SEAT = "no seat for you"
BARRED = "has barred you"


async def refusal(club, who, message, label, channel=None):
    await club.tap(who, message, label)
    return text(club.private(who, channel)[-1])


async def export(club, who):
    await club.tap(who, await club.slash(who, "privacy"), "Export")
    return json.loads(club.file(club.private(who)[-1]))


async def test_the_blocked_one_cannot_challenge_join_or_ask_for_a_rematch(club):
    await club.fish()
    await club.resign(club.ann)
    assert (await club.block(club.ann, club.bob)).ephemeral
    await club.restart()
    assert NO_SEAT in await refusal(club, club.bob, club.table(), "Rematch")
    assert NO_GAME in text(await club.slash(club.bob, "lbf start", opponent=club.ann))
    lobby = await club.slash(club.cy, "monster start")
    await club.tap(club.ann, lobby, "Join")
    assert NO_SEAT in await refusal(club, club.bob, lobby, "Join")
    assert not any("block" in text(reply) for reply in club.private(club.bob))
    assert (await export(club, club.bob))["blocks"] == []


@pytest.mark.parametrize("first", [0, 1])
async def test_find_pairs_them_in_neither_order_and_not_through_a_lobby(club, first):
    await club.block(club.ann, club.bob)
    one, other = club.people[first], club.people[1 - first]
    panel = await club.slash(club.mod, "play")
    for who in (one, other, club.cy, other):
        await club.find(who, panel, "Go Monster!")
    assert await club.seekers() == [(other.name, "monster", "live")]


async def test_a_block_holds_in_a_conversation_and_outlasts_the_blocked_ones_erasure(club):
    await club.block(club.ann, club.bob)
    assert (await export(club, club.ann))["blocks"] == [{"name": "Bob"}]
    await club.erase(club.bob)
    await club.bot.db.empty_wal()
    stored = club.settings.database.read_bytes()
    assert b"Bob" not in stored
    assert str(club.bob.id).encode() not in stored
    there = club.away(simulator.Away.GROUP)
    assert NO_GAME in text(await there.slash(there.bob, "lbf start", opponent=there.ann))
    await club.tap(club.ann, await club.slash(club.ann, "me"), "Unblock Former player")
    assert "challenges you" in text(await club.slash(club.bob, "lbf start", opponent=club.ann))


async def test_blocks_are_paged_in_me_and_erased_with_their_owner(club):
    assert "that is you" in text(await club.block(club.ann, club.ann))
    for number in range(7):
        await club.block(club.ann, club.member(f"Pest {number}"))
    listing = await club.slash(club.ann, "me")
    for _ in range(3):
        await club.tap(club.ann, listing, "Next")
    assert labels(listing, "unblock", "blocks") == ["Unblock Pest 6", "Back"]
    await club.erase(club.ann)
    assert await club.bot.db.read("SELECT * FROM blocks") == []


async def test_me_can_block_too(club):
    await club.ann.select(await club.slash(club.ann, "me"), [club.bob], custom_id="1:-:0:block:")
    assert NO_GAME in text(await club.slash(club.bob, "lbf start", opponent=club.ann))


async def test_nobody_lifts_anothers_block(club):
    reply = await club.block(club.ann, club.bob)
    await club.forge(club.bob, await club.slash(club.bob, "me"), reply.components[-1]["components"][0]["custom_id"])
    assert NO_GAME in text(await club.slash(club.bob, "lbf start", opponent=club.ann))


async def test_the_opener_removes_someone_who_cannot_rejoin_that_lobby(club):
    lobby = await club.slash(club.ann, "monster start")
    for who in (club.bob, club.cy):
        await club.tap(who, lobby, "Join")
    assert "Only Ann" in text(await club.tap(club.cy, lobby, "Remove Bob"))
    stale = lobby.components[-2]["components"][0]["custom_id"]
    await club.tap(club.ann, lobby, "Remove Bob")
    await club.forge(club.ann, lobby, stale)
    assert (await club.match()).user_ids == [club.ann.id, club.cy.id]
    await club.restart()
    assert NO_SEAT in await refusal(club, club.bob, lobby, "Join")
    assert "Stop looking" in labels(await club.find(club.bob, await club.slash(club.bob, "play"), "Go Monster!"))
    await club.slash(club.mod, "end")
    await club.tap(club.bob, await club.slash(club.ann, "monster start", pace="slow"), "Join")
    assert club.bob.id in (await club.match()).user_ids


async def test_a_bar_keeps_a_member_from_the_servers_games_until_it_is_lifted(club):
    [other] = await more_channels(club, 1)
    panel = await club.slash(club.mod, "play")
    await club.find(club.bob, panel, pace="Daily")
    lobby = await club.slash(club.ann, "monster start", other)
    await club.tap(club.bob, lobby, "Join")
    listing = await club.bar(club.bob)
    assert labels(listing) == ["Let Bob play"]
    assert await club.seekers() == []
    assert "Bob" not in text(lobby)
    assert (await export(club, club.bob))["barred_on"] == [{"server": str(club.guild.id)}]
    await club.erase(club.bob)

    assert BARRED in await refusal(club, club.bob, lobby, "Join", other)
    assert BARRED in text(await club.tap(club.bob, panel, "Find a Go Monster! game"))
    assert BARRED in text(await club.forge(club.bob, panel, "1:-:0:seek:lbf,live"))
    assert BARRED in text(await club.slash(club.bob, "lbf start", computer="easy"))
    assert NO_GAME in text(await club.slash(club.cy, "lbf start", opponent=club.bob))
    assert "More" in labels(await club.slash(club.bob, "practice", game="lbf"))
    assert "out of date" in text(await club.forge(club.bob, panel, "1:-:0:lift_bar:2"))

    listing = await club.tap(club.mod, await club.slash(club.mod, "settings"), "Barred members")
    await club.tap(club.mod, listing, "Let Former player play")
    await club.tap(club.bob, lobby, "Join")
    assert "Bob" in text(lobby)


async def test_a_barred_members_wish_for_a_rematch_is_not_granted(club):
    await club.fish()
    await club.resign(club.ann)
    await club.tap(club.bob, club.table(), "Rematch")
    await club.bar(club.bob)
    assert "with these players" in await refusal(club, club.ann, club.table(), "Rematch")

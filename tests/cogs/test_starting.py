import discord
import pytest

from bot.matches import limits
from tests import simulator
from tests.club import buttons, labels, text


async def test_a_challenge_pings_its_guest_once_and_can_be_declined(club):
    table = await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert simulator.pinged(table) == set()
    assert labels(table) == ["Accept", "Decline", "Cancel", "How to play"]
    assert simulator.pinged(await club.slash(club.ann, "board")) == set()
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.bob.id}]
    await club.tap(club.bob, club.table(), "Decline")
    assert "Bob declined" in text(club.table())
    assert not buttons(club.table())
    assert "challenges you" in text(await club.slash(club.ann, "lbf start", opponent=club.cy))


async def test_anyone_may_accept_an_open_challenge_and_its_opener_is_pinged(club):
    await club.tap(club.cy, await club.slash(club.ann, "lbf start"), "Accept")
    assert {person.name for person in await club.seated()} == {"Ann", "Cy"}
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.ann.id}]


async def test_seats_are_shuffled(club):
    first = set()
    for _ in range(6):
        first.add((await club.fish())[0].name)
        await club.slash(club.mod, "end")
    assert first == {"Ann", "Bob"}


@pytest.mark.slow
async def test_the_computer_is_played_by_button_by_name_and_in_a_direct_message(club):
    await club.tap(club.ann, await club.slash(club.ann, "lbf start"), "Play the computer")
    assert {seat.computer for seat in (await club.match()).seats} == {None, "normal"}
    await club.resign(club.ann)
    me = simulator.the_bot(club.env, club.guild)
    await club.slash(club.ann, "monster start", opponent=me, computer="hard")
    assert {seat.computer for seat in (await club.match()).seats} == {None, "hard"}
    private = club.ann.user
    table = await club.slash(private, "lbf start", computer="easy")
    await club.tap(private, table, custom_id=buttons(table, "play")[0]["custom_id"])
    assert "step 1/2" in text(table)
    assert "can `/resign`" in text(await club.slash(private, "monster start"))
    assert "@me" in text(await club.slash(private, "games"))


async def test_a_lobby_keeps_a_seat_fills_up_and_starts(club):
    table = await club.slash(club.ann, "monster start", opponent=club.bob)
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.bob.id}]
    assert "Start" not in labels(table)
    await club.tap(club.cy, table, "Join")
    await club.tap(club.ann, table, "Add computer")
    await club.tap(club.ann, table, "Computer: switch to strong")
    await club.tap(club.ann, table, "Computer: switch to hard")
    assert "seats are taken" in text(await club.tap(club.dee, table, "Join"))
    await club.tap(club.cy, table, "Leave")
    await club.tap(club.bob, table, "Join")
    await club.tap(club.ann, table, "Start")
    assert sorted(seat.name or seat.computer for seat in (await club.match()).seats) == ["Ann", "Bob", "hard"]


async def test_starting_drops_a_seat_that_was_only_kept(club):
    table = await club.slash(club.ann, "monster start", opponent=club.bob, computer="easy")
    await club.tap(club.ann, table, "Start")
    assert sorted(seat.name or seat.computer for seat in (await club.match()).seats) == ["Ann", "easy"]


async def test_a_rematch_needs_every_tap_and_rotates_the_seats(club):
    people = await club.monsters(3, scatter=True)
    await club.resign(people[0])
    await club.resign(people[1])
    final = club.table()
    for person in people[:2]:
        await club.tap(person, final, "Rematch")
    assert f"waiting for {people[2].name}" in text(final)
    await club.tap(people[2], final, "Rematch")
    assert await club.seated() == people[1:] + people[:1]
    assert "scattered city" in text(await club.tap(club.ann, club.table(), "More"))
    assert len(club.tables()) == 2
    assert "Rematch" not in labels(final)


async def test_a_challenge_in_a_busy_channel_goes_to_a_thread_without_asking(club):
    await club.fish()
    offer = await club.slash(club.cy, "monster start", opponent=club.dee, pace="slow", scatter=True)
    assert offer.ephemeral
    [thread] = club.channel.threads
    assert thread.name == "Cy v Dee · Go Monster!"
    assert thread.mention in text(offer)
    assert [simulator.pinged(ping) for ping in club.pings(thread)] == [{club.dee.id}]
    assert "scattered city" in text(club.table(thread))
    assert "slow: 3 days" in text(club.table(thread))
    await club.tap(club.dee, club.table(thread), "Join")
    await club.tap(club.cy, club.table(thread), "Start")
    await club.tap_something(thread)
    assert "in another channel" in text(await club.slash(club.eve, "lbf start", thread))


@pytest.mark.parametrize("kind", ["voice", "forum post"])
async def test_games_are_played_in_other_kinds_of_channel(club, kind):
    channel = club.guild.create_voice_channel("talk")
    if kind == "forum post":
        forum = club.guild.create_forum_channel("forum")
        await club.env.settle()
        await club.bot.get_channel(forum.id).create_thread(name="post", content="Who plays?")
        [channel] = forum.threads
    await club.env.settle()
    await club.fish(channel=channel)
    for _ in range(3):
        await club.tap_something(channel)
    await club.env.advance_time(61)
    assert "your turn" in text(club.pings(channel)[0])


@pytest.mark.parametrize(("denied", "named"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")])
async def test_a_missing_permission_is_named_before_a_match_is_made(club, denied, named):
    me = simulator.the_bot(club.env, club.guild)
    shut = club.guild.create_text_channel("shut", overwrites={me: discord.PermissionOverwrite(**{denied: False})})
    await club.env.settle()
    assert f"**{named}**" in text(await club.slash(club.ann, "lbf start", shut))
    assert (await club.dump())[0] == []


async def test_a_missing_thread_permission_is_named(club):
    await club.fish()
    await simulator.deny(club.env, club.channel, create_public_threads=False)
    offer = await club.slash(club.cy, "lbf start")
    assert "**Create Public Threads**" in text(await club.tap(club.cy, offer, "Open a new thread"))
    assert not club.channel.threads


async def test_starts_and_matches_are_limited_per_person(club):
    channels = [club.guild.create_text_channel(f"c{n}") for n in range(limits.MATCHES_PER_PERSON + 1)]
    await club.env.settle()
    for count, channel in enumerate(channels[:-1]):
        if count and count % limits.STARTS_PER_MINUTE == 0:
            assert "games in a minute" in text(await club.slash(club.ann, "lbf start", channel))
            await club.env.advance_time(61)
        assert not (await club.slash(club.ann, "lbf start", channel, opponent=club.bob)).ephemeral
    assert "already in 25 games" in text(await club.slash(club.ann, "lbf start", channels[-1]))
    games = await club.slash(club.ann, "games")
    on_first_page = text(games).count("discord.com/channels")
    await club.tap(club.ann, games, "Next")
    assert on_first_page + text(games).count("discord.com/channels") == 25
    assert not (await club.slash(club.bob, "lbf start", channels[-1])).ephemeral, "being challenged uses up nothing"
    await club.tap(club.ann, club.table(channels[-1]), "Accept")
    assert "already in 25 games" in text(club.private(club.ann, channels[-1])[-1])

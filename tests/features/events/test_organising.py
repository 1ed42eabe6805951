"""The command, the organiser's buttons, and all that can go wrong around an event."""

import json
import re

import discord
import pytest
from simcord.backend.errors import OptionError

from bot.features.events import event, store
from tests import simulator
from tests.club import labels, text, words
from tests.delivery.seeing import POST, failing, more_channels
from tests.features.events.evening import DAY, MINUTE


@pytest.mark.parametrize(
    ("kind", "option"),
    [
        *(("arena", {"minutes": 4}), ("arena", {"minutes": 241}), ("arena", {"starts_in": 0})),
        *(("league", {"starts_in": 20161}), ("league", {"days": 2}), ("league", {"name": "x" * 41})),
    ],
)
async def test_discord_is_told_to_refuse_an_option_out_of_range(club, kind, option):
    with pytest.raises(OptionError):
        await club.slash(club.mod, f"event {kind}", game="lbf", **option)
    assert await club.bot.db.read("SELECT * FROM events") == []


@pytest.mark.parametrize(("kind", "starts_in", "lasts"), [("arena", 600, 2700), ("league", 2 * DAY, 21 * DAY)])
async def test_the_defaults(club, evening, kind, starts_in, lasts):
    await evening.open(kind)
    stored = await evening.stored()
    assert stored.starts_at - club.env.now().timestamp() == pytest.approx(starts_in, abs=2)
    assert stored.plan.lasts == lasts


async def test_it_needs_manage_events_and_a_text_channel_of_a_server(club):
    command = club.bot.tree.get_command("event").to_dict(club.bot.tree)
    assert command["default_member_permissions"] == discord.Permissions(manage_events=True).value
    assert (command["contexts"], command["integration_types"]) == ([0], [0])
    thread = await club.pair()
    assert "ordinary text channel" in text(await club.slash(club.mod, "event arena", thread, game="lbf"))
    await simulator.deny(club.env, club.channel, create_public_threads=False)
    assert "**Create Public Threads**" in text(await club.slash(club.mod, "event arena", game="lbf"))


async def test_a_server_has_three_at_a_time_and_each_has_its_most(club, evening, monkeypatch):
    monkeypatch.setitem(event.FORMATS, "arena", event.FORMATS["arena"]._replace(most=2))
    for _ in range(3):
        await evening.open()
    assert "3 events" in text(await club.slash(club.mod, "event league", game="lbf"))
    for who in (club.ann, club.bob, club.bob):
        assert "You're in" in text(await evening.tap(who, "Join"))
    assert "its 2 players" in text(await evening.tap(club.cy, "Join"))
    await club.tap(club.mod, await evening.tap(club.mod, "Cancel event"), "Yes, cancel it")
    assert "Join" in labels(await club.slash(club.mod, "event league", game="lbf"))


@pytest.mark.parametrize(
    "name",
    ["@everyone <@1> <@&2>", "[a](https://x.yz) www.x.yz", "**a\n# b ||c `d", "<t:1:R> :fish: </x:1>", "Board games"],
)
async def test_a_name_is_text(club, evening, name):
    await evening.open(people=[club.ann], name=name)
    await evening.wait(11 * MINUTE)
    [ping] = club.pings()
    assert simulator.pinged(ping) == {club.ann.id, club.mod.id}
    for shown in (evening.says.splitlines()[0], text(ping)):
        assert simulator.reads_as(shown, " ".join(name.split()))
    assert await club.bot.db.read("SELECT * FROM play_panels") == []


async def test_a_name_that_is_blank_or_that_automod_refuses_gives_way_to_the_games(club, evening, monkeypatch):
    simulator.automod(monkeypatch, "Rude", 200000)
    for name in ("\u200b ", "Rude"):
        assert text(await evening.open(name=name)).startswith("### 🏟️ Little Big Fish arena\n")


@pytest.mark.parametrize(("kind", "count"), [("arena", 0), ("arena", 1), ("league", 2)])
async def test_with_too_few_it_is_called_off_and_only_a_weekly_arena_goes_on(club, evening, kind, count):
    await evening.open(kind, club.people[:count], starts_in=1, **{"weekly" if kind == "arena" else "repeat": True})
    assert "It takes at least" in text(await evening.tap(club.mod, "Start now"))
    await evening.wait(2 * MINUTE)
    assert "called off: fewer than" in evening.says
    assert evening.pinged_in() == [{who.id for who in [club.mod, *club.people[:count]]}]
    assert len(evening.messages()) == (2 if kind == "arena" else 1)


async def test_only_its_organiser_or_a_moderator_starts_or_cancels_it_and_a_second_tap_does_nothing(club, evening):
    await evening.open(people=club.people[:2], weekly=True)
    for label in ("Start now", "Cancel event"):
        assert "Only this event's organiser" in text(await evening.tap(club.ann, label))
    await evening.tap(club.mod, "Start now")
    before = await evening.stored()
    assert "started already" in text(await club.forge(club.mod, evening.message, f"1:-:0:event_start:{evening.id},"))
    assert (await evening.stored()).ends_at == before.ends_at
    question = await evening.tap(club.mod, "Cancel event")
    await club.tap(club.mod, question, "Yes, cancel it")
    assert "is over" in text(await club.forge(club.mod, question, f"1:-:0:event_confirm_cancel:{evening.id},"))
    await club.restart()
    await evening.wait()
    assert "**Mod** cancelled it" in evening.says
    assert "stopped" in text(club.table(*club.channel.threads))
    assert len(club.pings()) == len(evening.messages()) == 1


async def test_a_button_of_another_servers_event_is_unknown(club, evening):
    await evening.open()
    there = club.away(simulator.Away.SERVER)
    panel = await there.slash(there.ann, "play")
    assert "no record" in text(await there.forge(there.ann, panel, f"1:-:0:event_standings:{evening.id},"))


@pytest.mark.slow
async def test_when_everyone_leaves_an_arena_it_waits_a_little_and_ends_with_its_podium(club, evening):
    await evening.start()
    await evening.tap(club.ann, "Leave")
    assert "still counts" in text(await evening.tap(club.bob, "Leave"))
    await evening.resign(club.ann)
    await evening.wait()
    assert "Nobody is in" in evening.says
    await evening.wait(5 * MINUTE)
    assert "its players left" in evening.says
    assert "🥇 Bob" in evening.says


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["leaves the server", "is barred", "cannot see the channel"])
async def test_someone_who_is_gone_gets_no_more_games_and_keeps_their_points(club, evening, how):
    await evening.start()
    await evening.resign(club.bob)
    if how == "leaves the server":
        club.guild.remove_member(club.ann)
    elif how == "is barred":
        await club.bar(club.ann)
        assert "barred" in text(await evening.tap(club.ann, "Join"))
    else:
        await simulator.deny(club.env, club.channel, club.ann, view_channel=False)
    await evening.wait(20)
    assert await evening.pairs() == set()
    assert "Ann · **2** · 1–0–0 · left" in text(await evening.tap(club.bob, "Standings"))


async def test_someone_who_left_the_server_before_the_start_is_not_counted(club, evening):
    await evening.open("league", club.people[:3], starts_in=5)
    club.guild.remove_member(club.cy)
    await evening.wait(6 * MINUTE)
    assert "fewer than 3" in evening.says


@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "count"), [("arena", 2), ("league", 3)])
@pytest.mark.parametrize("is_over", [False, True])
async def test_it_is_exported_and_erased_and_the_results_stand(club, evening, kind, count, is_over):
    await evening.start(kind, count)
    await evening.resign(club.bob, club.ann)
    if is_over:
        await club.tap(club.mod, await evening.tap(club.mod, "Cancel event"), "Yes, cancel it")
    await evening.wait()
    assert "Ann" in text(await evening.tap(club.bob, "Standings"))
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    exported = json.loads(club.file(club.private(club.ann)[-1]))
    assert [entry["event_id"] for entry in exported["event_entrants"]] == [str(evening.id)]
    assert all(match["organised"] for match in exported["matches"])
    await club.erase(club.ann)
    await evening.wait(20)
    assert "Former player · **2**" in text(await evening.tap(club.bob, "Standings"))
    assert is_over or re.search(r"Former player.* \*\*2\*\* points", evening.says)
    tables = [table for place in (club.channel, *club.channel.threads) for table in club.tables(place)]
    assert not [table for table in tables if "Ann" in text(table)]
    assert not any("Ann" in each for each in await evening.pairs())


async def test_a_game_that_a_moderator_ends_scores_nothing_and_the_event_goes_on(club, evening):
    await evening.start()
    await club.slash(club.mod, "end", *club.channel.threads)
    await evening.wait()
    assert await evening.points() == {"Ann": 0, "Bob": 0}
    assert len(await evening.pairs()) == 1


@pytest.mark.parametrize("how", ["leaves", "erases"])
async def test_it_runs_on_without_its_organiser_and_says_so(club, evening, how):
    await evening.open(people=club.people[:2], starts_in=1, name="Friday")
    assert "by Mod" in evening.says
    if how == "leaves":
        club.guild.remove_member(club.mod)
    else:
        await club.erase(club.mod)
    await evening.wait(MINUTE + 20)
    assert "Its organiser has gone" in evening.says
    assert len(await evening.pairs()) == 1


@pytest.mark.parametrize("is_down", [False, True])
async def test_its_message_comes_back_if_it_is_deleted(club, evening, is_down):
    await evening.open(people=club.people[:2])
    await evening.wait()

    async def delete():
        simulator.delete(club.env, club.channel, evening.message)

    for _ in range(2):
        await (club.restart(delete) if is_down else delete())
        await evening.wait(20)
        assert len(evening.messages()) == 1
    assert "Ann and Bob" in evening.says


@pytest.mark.parametrize("label", ["Join", "Standings", "Cancel event"])
async def test_a_copy_of_its_message_whose_id_was_lost_answers_one_tap_and_goes(club, evening, label):
    await evening.open()
    await store.update(club.bot.db, evening.id, message_id=None)
    await club.restart()
    await evening.wait()
    spare, current = evening.messages()
    await evening.tap(club.mod, label, current)
    await evening.wait()
    assert len(evening.messages()) == 2
    await evening.tap(club.mod, label, spare)
    await evening.wait()
    assert [each.id for each in evening.messages()] == [current.id]


async def test_a_tap_on_a_ping_or_a_finished_table_deletes_neither(club, evening):
    await evening.start("league", count=3)
    thread = await evening.resign(club.ann, club.bob)
    tapped = [(club.channel, *club.pings(), "Tables"), (thread, *club.tables(thread), "Standings")]
    for channel, message, label in tapped:
        await evening.tap(club.ann, label, message)
        await evening.wait()
        assert message.id in [each.id for each in club.pings(channel) + club.tables(channel)]


async def test_a_deleted_table_is_opened_again_with_its_game(club, evening):
    await evening.start()
    await evening.settle_in()
    [before] = await evening.matches()
    simulator.remove(club.env, *club.channel.threads)
    await evening.wait()
    [thread] = club.channel.threads
    assert (thread.name, (await club.match(thread)).id) == ("Table 1", before.id)
    assert "was deleted" in text(*club.pings(thread))


@pytest.mark.slow
async def test_a_locked_table_is_left_for_a_new_one(club, evening):
    await evening.start()
    locked = await evening.resign(club.ann)
    with failing(club, ("POST", f"/channels/{locked.id}/messages"), 400, 160005):
        await evening.wait(20)
    thread, _ = await evening.game_of(club.ann)
    assert thread.id != locked.id
    assert "More" in labels(club.table(thread))


async def test_a_game_that_has_no_table_by_the_last_three_minutes_is_not_played(club, evening):
    await club.fish(pace="slow")
    with failing(club, ("POST", "/channels/*/threads"), 400, 160006):
        await evening.start(minutes=5)
        assert "1 waits for a thread" in evening.says
        await evening.wait(2 * MINUTE + 10)
    assert "nobody played and scored" in evening.says


@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "count"), [("arena", 2), ("league", 3)])
async def test_when_its_channel_is_deleted_it_says_so_in_the_games_channel(club, evening, kind, count):
    [games] = await more_channels(club, 1)
    settings = await club.slash(club.mod, "settings", games)
    for label in ("Threads", "Use this channel"):
        await club.tap(club.mod, settings, label)
    await evening.start(kind, count)
    simulator.remove(club.env, club.channel)
    await evening.wait()
    assert await evening.matches() == []
    assert "its channel was deleted" in text(*club.pings(games))


async def test_when_the_bot_is_removed_it_is_over(club, evening):
    await evening.start()
    simulator.remove(club.env, club.guild)
    await evening.wait()
    assert (await evening.stored()).outcome == "gone"


@pytest.mark.slow
async def test_without_a_permission_an_arena_pauses_and_loses_no_time(club, evening):
    await evening.start()
    await evening.resign(club.ann)
    ends_at = (await evening.stored()).ends_at
    await simulator.deny(club.env, club.channel, send_messages_in_threads=False)
    await evening.wait(10 * MINUTE)
    assert "Paused:** I need **Send Messages in Threads**" in evening.says
    assert await evening.pairs() == set()
    await simulator.deny(club.env, club.channel)
    await evening.wait()
    assert len(await evening.pairs()) == 1
    assert (await evening.stored()).ends_at == pytest.approx(ends_at + 10 * MINUTE, abs=10)


@pytest.mark.slow
@pytest.mark.parametrize("has_started", [False, True])
async def test_if_the_permission_does_not_come_back_it_is_called_off(club, evening, has_started):
    await evening.open(people=club.people[:2], starts_in=1)
    await evening.wait(70 if has_started else 0)
    await simulator.deny(club.env, club.channel, create_public_threads=False)
    await evening.wait(18 * MINUTE)
    assert "I lost a permission" in evening.says


async def test_its_last_ping_waits_out_an_outage_and_is_sent_once(club, evening):
    await evening.open(people=[club.ann], starts_in=1)
    with failing(club, POST, 503):
        await evening.wait(2 * MINUTE)
    await club.restart()
    await club.restart()
    await evening.wait(10 * MINUTE)
    assert len(club.pings()) == 1


async def test_it_follows_the_servers_language_and_the_text_style_has_no_medals(club, evening):
    await evening.start(minutes=5)
    await evening.resign(club.ann)
    await evening.tap(club.ann, "Leave")
    settings = await club.slash(club.mod, "settings")
    for label in ("Text", "Français"):
        await club.tap(club.mod, settings, label)
    await evening.wait()
    assert "Arène de Little Big Fish" in evening.says
    await evening.wait(3 * MINUTE)
    assert words(evening.message).splitlines()[-1] == "`1` Bob · **2** points"


@pytest.mark.parametrize("damage", ["kind = 'x'", "starts_at = 'x'", "game = x'00'", "ends_at = 1e300"])
async def test_a_damaged_one_is_refused_and_holds_up_no_other(club, evening, damage):
    damaged = await evening.open(starts_in=1)
    await club.bot.db.write(f"UPDATE events SET {damage}")
    await club.restart()
    assert "no record" in text(await evening.tap(club.ann, "Join", damaged))
    await evening.wait(2 * MINUTE)
    for _ in range(3):
        assert "Join" in labels(await evening.open())

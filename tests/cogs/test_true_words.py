"""A command reaches the game that was meant, and each message says what is so."""

import pytest

from tests import simulator
from tests.club import buttons, labels, text
from tests.diagrams import lbf
from tests.features.events.evening import MINUTE, Evening


def match_of(panel):
    return next(each["custom_id"].split(":")[1] for each in buttons(panel) if each["custom_id"].split(":")[1] != "-")


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_command_goes_to_the_private_game_that_was_last_on_the_screen(club, restarts):
    practice = match_of(await club.slash(club.ann, "practice", game="monster"))
    await club.env.advance_time(5)
    await club.slash(club.ann, "learn", game="monster")
    await club.slash(club.ann, "practice", game="monster")
    if restarts:
        await club.restart()
    assert match_of(await club.slash(club.ann, "hand")) == practice


@pytest.mark.parametrize(("game", "command", "option"), [("monster", "ask", "value"), ("lbf", "lbf move", "move")])
async def test_a_refusal_names_a_game_that_is_not_the_channels(club, game, command, option):
    await club.slash(club.ann, "practice", game=game)
    assert text(await club.slash(club.ann, command, **{option: "zzz"})).startswith("-# Your private")


@pytest.mark.usefixtures("both_speeds")
async def test_a_rematch_goes_to_a_thread_if_its_channel_has_been_taken(club):
    await club.fish()
    await club.resign(club.bob)
    table = club.table()
    await club.tap(club.ann, table, "Rematch")
    await club.slash(club.cy, "monster start")
    await club.tap(club.bob, table, "Rematch")
    [thread] = club.channel.threads
    assert (await club.match(thread)).playing
    assert simulator.pinged(club.pings(thread)[0]) == {club.ann.id, club.bob.id}
    assert thread.mention in text(club.private(club.bob)[-1])


@pytest.mark.parametrize(("turns", "is_marked"), [(0, True), (2, False)])
async def test_a_game_that_did_not_count_says_so_wherever_it_is_listed(club, turns, is_marked):
    await club.fish()
    await club.play_turns(turns)
    await club.resign(club.bob)
    last_games = await club.tap(club.ann, await club.slash(club.ann, "stats"), "Last games")
    [suggestion] = await club.ann.autocomplete(club.channel, "replay", "match", "")
    for listed in (text(last_games), text(await club.slash(club.ann, "play")), suggestion["name"]):
        assert ("did not count" in listed) == is_marked


async def test_the_reply_to_join_gives_no_time_that_start_now_would_make_untrue(club):
    evening = Evening(club)
    await evening.open()
    assert "<t:" not in text(await evening.tap(club.ann, "Join"))


async def test_on_a_polish_server_english_is_ticked_and_the_reason_given(club):
    club.bot.get_guild(club.guild.id).preferred_locale = "pl"
    settings = await club.slash(club.mod, "settings")
    assert "don't speak this server's language" in text(settings)
    assert [each["label"] for each in buttons(settings, "language") if "emoji" in each] == ["English"]


async def test_a_standing_ping_follows_a_change_of_language(club):
    await club.slash(club.ann, "lbf start", opponent=club.bob)
    [ping] = club.pings()
    await club.tap(club.mod, await club.slash(club.mod, "settings"), "Français")
    assert "te lance un défi" in text(ping)


async def test_a_guests_table_says_when_it_can_no_longer_follow(club):
    there = club.away(simulator.Away.GROUP)
    await there.fish()
    await club.env.advance_time(16 * MINUTE)
    assert "A newer one may be below" in text(there.table())
    await there.tap_something()
    assert "newer one" not in text(there.table())


async def test_a_game_played_in_panels_in_a_group_leaves_no_second_table(club):
    there = club.away(simulator.Away.GROUP)
    await there.monsters()
    for _ in range(12):
        await club.env.advance_time(2 * MINUTE)
        await there.tap_something()
        assert len(there.tables()) == 1


async def test_a_button_id_sent_from_a_play_panel_leaves_that_panel_alone(club):
    evening = Evening(club)
    await evening.open()
    await club.fish()
    match = await club.match()
    panel = await club.slash(club.mod, "play")
    await club.forge(club.ann, panel, f"1:-:0:event_standings:{evening.id},")
    await club.forge(club.ann, panel, f"1:{match.id}:99:play:a1")
    await club.env.advance_time(10)
    assert panel.id in [message.id for message in club.public()]
    assert "Practise" in labels(panel)


async def test_events_numbers_carry_their_ranges(club):
    arena, league = club.bot.tree.get_command("event").commands
    ranges = {each.name: (each.min_value, each.max_value) for each in (*arena.parameters, *league.parameters)}
    assert [ranges[name] for name in ("starts_in", "minutes", "days")] == [(1, 20160), (5, 240), (3, 90)]


async def test_what_the_bot_posts_for_others_buries_a_table_too(club):
    first, _ = await club.fish(lbf("Sd1"))
    before = club.table().id
    for who in club.people:
        await club.slash(who, "play")
    await club.slash(first, "lbf move", move="d1 f1 d1")
    assert club.table().id != before
    assert buttons(club.table(), "more")

"""Pings, outages, stale screens, refused messages, and places that the bot cannot really reach."""

import logging

import discord
import pytest

from bot.gateway.access import public_locale
from bot.gateway.budget import Budget
from bot.matches.model.clock import PACES
from bot.matches.model.kinds import Pace
from bot.runtime.time import DAY, HOUR, MINUTE
from tests import schemas, simulator
from tests.club import labels, text
from tests.delivery.seeing import DELETE, EDIT, EVERYTHING, POST, failing, is_current, more_channels, revision
from tests.diagrams import lbf

TOKEN_LIFE = 15 * MINUTE


def now(club):
    return club.env.now().timestamp()


def own_requests(club):
    """Those made with the bot's own token."""
    return [request for request in club.env.http_requests if request.path.startswith("/channels/")]


# A ping has text


async def challenge(club):
    await club.slash(club.ann, "lbf start", opponent=club.bob)


async def turn(club):
    await club.fish(lbf("Sd1"))
    await club.env.advance_time(MINUTE + 1)


async def hurry(club):
    await club.fish(lbf("Sd1"), pace="slow")
    await club.env.advance_time(3 * DAY - HOUR)


async def draw(club):
    await club.fish(lbf("Sd1"))
    await club.offer((await club.seated())[0], "Offer a draw")


async def result(club):
    await club.fish(pace="slow")
    await club.resign(club.ann)


async def turn_of_cards(club):
    await club.monsters()
    await club.env.advance_time(MINUTE + 1)


@pytest.mark.parametrize("cause", [challenge, turn, hurry, draw, result, turn_of_cards])
async def test_whatever_pings_has_plain_text_and_a_link_to_the_table(club, cause):
    await cause(club)
    [ping] = [message for message in club.public() if simulator.pinged(message)]
    assert "Little Big Fish" in ping.content or "Go Monster!" in ping.content
    assert ping.content.endswith(f"/{club.channel.id}/{club.table().id}")
    assert all(part["type"] in (1, 2) for part in schemas.walk(ping.components))


@pytest.mark.parametrize("how", ["board", "deleted"])
@pytest.mark.parametrize("cause", [challenge, turn])
async def test_a_pings_link_follows_the_table_without_pinging_again(club, cause, how):
    await cause(club)
    [before] = club.pings()
    old = club.table()
    await (club.slash(club.ann, "board") if how == "board" else club.mod.delete(old))
    [ping] = club.pings()
    assert club.table().id != old.id
    assert ping.id == before.id
    assert ping.content.endswith(str(club.table().id))


async def test_a_ping_that_someone_deleted_is_not_sent_again(club):
    await turn(club)
    await club.mod.delete(club.pings()[0])
    await club.slash(club.ann, "board")
    assert not club.pings()
    assert not club.bot.delivery.tables.backlog.states


async def test_a_ping_that_discord_refuses_does_not_stop_the_clock(club):
    await club.fish(lbf("Sd1"))
    with failing(club, POST, 400, 200000):
        await club.env.advance_time(11 * MINUTE)
    assert "Claim" in labels(club.table())


# An outage costs no game


async def pass_the_turn_unseen(club, player, channel=None):
    """The move reaches the bot by the gateway, though no reply gets back."""
    match = await club.match(channel)
    match, _ = await club.bot.matches.play(match.id, player.id, ["d1-f1", "f1-d1"], None)
    club.bot.delivery.refresh_soon(match)
    await club.env.settle()


@pytest.mark.sweep
@pytest.mark.parametrize("status", [500, 503])
@pytest.mark.parametrize("minutes", [9, 12, 60])
async def test_a_turn_that_could_not_be_shown_gets_all_its_time(club, minutes, status):
    first, second = await club.fish(lbf("Sd1"))
    with failing(club, EVERYTHING, status):
        await pass_the_turn_unseen(club, first)
        await club.env.advance_time(minutes * MINUTE)
        assert not (await club.match()).clock.overdue
    await club.env.advance_time(MINUTE)
    assert await is_current(club)
    assert (await club.match()).clock.deadline >= now(club) + 9 * MINUTE
    await club.env.advance_time(5)  # On the minute, a reminder may be posted and the ping before it not yet deleted.
    assert [simulator.pinged(ping) for ping in club.pings()] == [{second.id}]
    await club.env.advance_time(10 * MINUTE + 1)
    assert "Claim" in labels(club.table())


@pytest.mark.parametrize("begins", [30, 2 * MINUTE], ids=["before the ping", "after the ping"])
async def test_an_outage_that_begins_during_the_turn_allows_no_claim(club, begins):
    _, second = await club.fish(lbf("Sd1"))
    await club.env.advance_time(begins)
    with failing(club, EVERYTHING, 503):
        await club.env.advance_time(12 * MINUTE)
    match = await club.match()
    await club.forge(second, club.table(), f"1:{match.id}:{match.revision}:claim:")
    assert (await club.match()).playing


async def test_a_challenge_does_not_expire_while_its_ping_cannot_be_sent(club, monkeypatch):
    monkeypatch.setitem(PACES, Pace.LIVE, PACES[Pace.LIVE]._replace(lobby=10 * MINUTE))
    with failing(club, POST, 503):
        await challenge(club)
        await club.env.advance_time(11 * MINUTE)
    await club.env.advance_time(MINUTE)
    assert (await club.match()).live
    assert [simulator.pinged(ping) for ping in club.pings()] == [{club.bob.id}]


@pytest.mark.sweep
@pytest.mark.parametrize("status", [503, 429])
async def test_the_first_success_ends_every_back_off(club, status):
    channels = await more_channels(club, 3)
    movers = [(await club.fish(lbf("Sd1"), channel, pace="slow"))[0] for channel in channels]
    await club.env.advance_time(TOKEN_LIFE)
    with failing(club, EVERYTHING, status):
        for mover, channel in zip(movers, channels, strict=True):
            await pass_the_turn_unseen(club, mover, channel)
        await club.env.advance_time(HOUR + 5)
    await club.slash(club.cy, "lbf start")
    await club.env.advance_time(10)
    for channel in channels:
        assert await is_current(club, channel)


async def test_failing_to_delete_old_messages_gives_nobody_more_time(club):
    await club.fish(lbf("Sd1"))
    deadline = (await club.match()).clock.deadline
    with failing(club, DELETE, 503):
        await club.slash(club.ann, "board")
        await club.env.advance_time(5 * MINUTE)
    await club.env.advance_time(2 * MINUTE)
    assert len(club.tables()) == 1
    assert (await club.match()).clock.deadline == deadline


async def test_a_panel_catches_up_after_an_outage(club):
    _, second = await club.monsters()
    panel = await club.slash(second, "hand")
    with failing(club, ("PATCH", "/webhooks/*"), 503):
        await club.tap_something()
        await club.env.advance_time(MINUTE)
        assert revision(panel) == 0
    await club.env.advance_time(15)
    assert revision(panel) == (await club.match()).revision


# What is shown is fresh


@pytest.mark.sweep
@pytest.mark.parametrize("idle", [0, TOKEN_LIFE, 2 * HOUR])
async def test_the_table_follows_each_move_made_in_a_panel(club, idle):
    await club.monsters(pace="slow")
    await club.env.advance_time(idle)
    for _ in range(8):
        await club.tap_something()
        assert await is_current(club)


async def test_under_pressure_a_turns_moves_are_shown_together(club, monkeypatch):
    first, second = await club.fish(lbf("Sd1"), pace="slow")
    await club.env.advance_time(TOKEN_LIFE)
    monkeypatch.setattr(Budget, "under_pressure", True)
    await club.slash(first, "lbf move", move="d1 f1")
    assert revision(club.table()) == 0
    await club.slash(first, "lbf move", move="f1 d1")
    assert revision(club.table()) == 2
    await club.slash(second, "lbf move", move="f6 d6")
    await club.env.advance_time(11)
    assert await is_current(club)


async def test_a_panel_says_that_it_has_paused_before_its_token_ends(club):
    _, second = await club.monsters(pace="slow")
    panel = await club.slash(second, "hand")
    await club.env.advance_time(13 * MINUTE)
    assert "stopped following" not in text(panel)
    await club.env.advance_time(MINUTE)
    assert "stopped following" in text(panel)
    await club.tap(second, panel, "Refresh")
    await club.tap_something()
    assert "stopped following" not in text(panel)
    assert revision(panel) == (await club.match()).revision


async def test_a_panel_pauses_when_the_bot_stops(club):
    _, second = await club.monsters()
    panel = await club.slash(second, "hand")
    await club.restart()
    assert "stopped following" in text(panel)


async def test_the_table_and_an_open_panel_take_a_new_style(club):
    _, second = await club.monsters()
    panel = await club.slash(second, "hand")
    assert "<:" in text(panel)
    await club.tap(club.mod, await club.slash(club.mod, "settings"), custom_id="1:-:0:style:text")
    assert "<:" not in text(panel)
    assert "<:" not in text(club.table())


# A refused message strands no game


@pytest.mark.parametrize(("refusals", "has_a_code_block"), [(1, False), (2, True)])
@pytest.mark.parametrize("route", [EDIT, ("POST", "/interactions/*")], ids=["an edit", "a reply"])
async def test_a_refused_table_is_drawn_more_plainly_and_the_host_is_told_once(
    club, caplog, route, refusals, has_a_code_block
):
    for channel in await more_channels(club, 2):
        first, _ = await club.fish(lbf("Sd1"), channel, pace="slow")
        await club.env.advance_time(TOKEN_LIFE)
        club.env.inject_error(*route, status=400, code=50035, times=refusals)
        await club.slash(first, "lbf move", channel, move="d1 f1")
        await club.slash(first, "lbf move", channel, move="f1 d1")
        assert await is_current(club, channel)
        assert "<:" not in text(club.table(channel))
        assert ("```" in text(club.table(channel))) == has_a_code_block
    warnings = [record for record in caplog.records if record.levelno == logging.WARNING]
    assert sum("drawn more plainly" in record.message for record in warnings) == refusals


async def test_a_table_that_is_refused_in_every_style_is_tried_ever_more_slowly(club):
    first, _ = await club.fish(lbf("Sd1"), pace="slow")
    await club.env.advance_time(TOKEN_LIFE)
    before = len(own_requests(club))
    with failing(club, EDIT, 400, 50035):
        await club.slash(first, "lbf move", move="d1 f1")
        await club.env.advance_time(3 * HOUR)
    assert len(own_requests(club)) - before < 20
    await club.env.advance_time(HOUR)
    assert await is_current(club)


async def test_too_many_edits_to_an_old_table_is_a_reason_to_wait(club):
    first, _ = await club.fish(lbf("Sd1"), pace="slow")
    await club.env.advance_time(2 * HOUR)
    old = club.table()
    club.env.inject_error(*EDIT, status=429, code=30046)
    await club.slash(first, "lbf move", move="d1 f1")
    await club.env.advance_time(11)
    assert [table.id for table in club.tables()] == [old.id]
    assert revision(old) == 1


# The bot is not really there


async def test_a_match_on_a_server_without_the_bot_is_kept_and_the_advice_is_the_invite_link(club):
    there = club.away(simulator.Away.SERVER)
    everyone = club.env.backend.guilds[there.guild.id].roles[there.guild.id]
    everyone.permissions |= discord.Permissions(use_external_apps=True).value
    first, _ = await there.fish(lbf("Sd1"))
    assert (await there.match()).place.kind == "guest"
    assert any("oauth2/authorize" in text(message) for message in there.private(there.ann))
    await club.restart()
    await club.env.advance_time(HOUR)
    await there.slash(first, "lbf move", move="d1 f1")
    assert (await there.match()).playing
    assert await is_current(there)


@pytest.mark.parametrize(
    ("kind", "code", "advice"),
    [
        (discord.ChannelType.private_thread, 50001, "Mention <@"),
        (discord.ChannelType.private_thread, 160005, "the thread is locked"),
        (discord.ChannelType.public_thread, 50001, "check my permissions"),
    ],
)
async def test_the_advice_in_a_thread_names_the_true_cause(club, kind, code, advice):
    await club.bot.get_channel(club.channel.id).create_thread(name="t", type=kind)
    [thread] = club.channel.threads
    await club.bot.get_channel(thread.id).add_user(discord.Object(club.mod.id))
    with failing(club, POST, 403, code):
        await club.slash(club.mod, "lbf start", thread, opponent=club.bob)
    [told] = club.private(club.mod, thread)
    assert advice in text(told)
    assert (await club.match(thread)).live


# A server's language


@pytest.mark.parametrize(
    ("features", "locale", "expected"),
    [([], "en-US", "de"), (["COMMUNITY"], "en-US", "en-US"), (["COMMUNITY"], "fr", "fr"), ([], "fr", "fr")],
)
async def test_american_english_counts_as_a_choice_only_in_a_community(club, features, locale, expected):
    guild = club.bot.get_guild(club.guild.id)
    guild.features = features
    guild.preferred_locale = discord.Locale(locale)
    assert public_locale(guild, "de") == expected


@pytest.mark.parametrize(("features", "accept"), [([], "Accepter"), (["COMMUNITY"], "Accept")])
async def test_a_table_is_in_its_openers_language_unless_the_server_has_one(club, locales, features, accept):
    club.bot.get_guild(club.guild.id).features = features
    locales[club.ann.id] = "fr"
    assert labels(await club.slash(club.ann, "lbf start"), "join") == [accept]


# Discord's conventions


@pytest.mark.parametrize(("name", "permission"), [("end", "manage_messages"), ("settings", "manage_guild")])
async def test_a_command_for_moderators_has_default_permissions(club, name, permission):
    sent = club.env.backend.find_command(name, None)
    assert int(sent["default_member_permissions"]) == discord.Permissions(**{permission: True}).value


async def hint(club):
    await club.alone("lbf start", lbf("Sd1"))
    return club.table(), "hint"


async def zoom(club):
    await club.alone("lbf start", lbf("Sd1"))
    return club.table(), "zoom"


async def export(club):
    return await club.slash(club.ann, "privacy"), "export"


@pytest.mark.sweep
@pytest.mark.parametrize("screen", [hint, zoom, export])
async def test_a_deferred_reply_is_filled_by_editing_it(club, screen):
    message, action = await screen(club)
    before = len(club.env.http_requests)
    await club.tap(club.ann, message, labels(message, action)[0])
    deferral, filling = club.env.http_requests[before:]
    assert deferral.path.endswith("/callback")
    assert filling.method == "PATCH"
    assert filling.path.endswith("/messages/@original")


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["🐟" * 32, "**a**" * 6, ":x:" * 10], ids=["emoji", "markdown", "emoji codes"])
@pytest.mark.parametrize("style", ["sprites", "unicode"])
async def test_no_name_takes_a_table_past_the_nodes_that_clients_draw(club, name, style):
    await club.style(style)
    for person in club.people:
        simulator.rename(club.env, person, name)
    await club.monsters(seats=4)
    await club.play_turns(1)
    for part in schemas.walk(club.table().components):
        assert schemas.nodes(part.get("content", "")) <= 199

import asyncio
import io
import re
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

import aiohttp
import discord
import pytest
from PIL import Image
from playwright.async_api import expect

from bot.demo import members, places, running, simulator
from bot.locales import LANGUAGES
from tests.browser import CHROMIUM, Phone, phone
from tests.club import buttons, text

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH (on Debian: apt install chromium)")
SHOWS_A_PICTURE = """({narrowest, widest}) => [...document.querySelectorAll('[role=log] img')].some(
    image => image.naturalWidth >= narrowest && image.naturalWidth <= widest && image.checkVisibility())"""


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=30_000)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(members, "PAUSE_SECONDS", 0.05)


async def until(condition):
    async with asyncio.timeout(60):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found


async def tap(demo, player, message, action, argument=""):
    """Between the simulated members' taps. Returns the reply."""
    await simulator.until_free(demo.env)
    button = next(each for each in buttons(message, action) if each["custom_id"].endswith(argument))
    return (await player.click(message, custom_id=button["custom_id"])).response


async def open_a_thread(demo, player):
    """A challenge goes to a thread when the channel is busy. Returns the thread."""
    await demo.players[-1].slash(demo.channel, "monster start")
    await player.slash(demo.channel, "lbf start")
    return (await until(lambda: demo.channel.threads))[-1]


async def test_it_is_today_and_nobody_is_simulated_unless_asked_for(no_errors_logged):
    began = datetime.now(UTC)
    async with running() as demo:
        assert abs(demo.env.now() - began) < timedelta(minutes=2)
        assert not [user for user in demo.env.backend.users.values() if user.name in members.NAMES]


async def test_everyone_can_have_another_language(no_errors_logged):
    async with running(language="es") as demo:
        spanish = LANGUAGES["es"]
        assert spanish("hub.title") in text(simulator.seen_by(demo.env, demo.players[0].id, demo.channel)[-1])
        assert text((await demo.players[0].slash(demo.channel, "games")).response) == spanish("games.none")


async def test_a_link_reads_as_its_place_and_an_archived_thread_leaves_the_menu(no_errors_logged):
    async with running() as demo:
        coral = demo.players[0]
        thread = await open_a_thread(demo, coral)
        on_discord = await demo.bot.fetch_channel(thread.id)
        await on_discord.edit(name="[A] *b*")
        link = f"https://discord.com/channels/1/{thread.id}/2"
        dm = f"https://discord.com/channels/@me/{coral.user.dm_channel.id}/2"
        for written, short in {
            f"In {link}.": rf"In [\#\[A\] \*b\*]({link}).",
            f"<{dm}>": rf"[\@Table]({dm})",
            demo.channel.mention: rf"[\#games](https://discord.com/channels/0/{demo.channel.id})",
            "<#3>": r"[\#unknown](https://discord.com/channels/0/3)",
            f"[Table]({link})": f"[Table]({link})",
        }.items():
            assert places.with_short_links(demo.env, written) == short

        assert [place["name"] for place in places.menu(demo.env, coral, demo.channel)] == [
            "#games",
            "#[A] *b*",
            "@Table",
        ]
        await on_discord.edit(archived=True)
        assert [place["name"] for place in places.menu(demo.env, coral, demo.channel)] == ["#games", "@Table"]


async def test_the_demos_own_routes_need_the_pages_secret(no_errors_logged):
    async with running() as demo, aiohttp.ClientSession(demo.preview.url.partition("/#")[0]) as client:
        assert (await client.get("/demo/news")).status == 401
        assert (await client.post("/demo/members")).status == 401


@pytest.mark.slow
@needs_chromium
async def test_a_game_in_a_thread_is_reached_by_its_link_and_played_there(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url, height=640) as player:
        await player.ready()
        await expect(player.page.get_by_text("Coral is the moderator.")).to_be_in_viewport()
        thread = await open_a_thread(demo, demo.players[0])
        await player.follow(f"#{thread.name}")
        await expect(player.title).to_have_text(thread.name)
        await player.become("Finn")
        await player.tap("Accept")
        await player.type("/games")
        assert "Your games" in text(simulator.seen_by(demo.env, demo.players[1].id, thread)[-1])
        await expect(player.chat).not_to_contain_text("discord.com")
        await expect(player.page.locator("a[href*='discord.com']")).to_have_count(0)

        match = await demo.bot.matches.in_channel(thread.id)
        mover = next(each for each in demo.players if each.id == match.seats[0].user_id)
        await tap(demo, mover, simulator.seen_by(demo.env, mover.id, thread)[0], "play")
        await expect(player.chat).to_contain_text(f"➜ {match.seats[1].name}")

        await player.back()
        await expect(player.title).to_have_text("games")
        await demo.bot.get_partial_messageable(thread.id).send(
            demo.players[1].mention, allowed_mentions=discord.AllowedMentions.all()
        )
        await expect(player.places.locator(".pinged")).to_have_text(f"#{thread.name}")
        await player.page.go_back()
        await expect(player.title).to_have_text(thread.name)
        await player.page.reload()
        await expect(player.title).to_have_text(thread.name)
        assert await player.page.evaluate("window.simcordPreview.diagnostics") == []


@pytest.mark.slow
@needs_chromium
async def test_each_player_has_their_own_dm_where_timestamps_count_down(no_errors_logged):
    async with running() as demo, phone(demo.preview.url) as player:
        await player.ready()
        coral = await demo.bot.fetch_user(demo.players[0].id)
        await coral.send(f"Back to {demo.channel.mention} <t:{demo.env.now().timestamp():.0f}:R>")
        await player.visit("@Table")
        clock = player.chat.locator(".discord-timestamp")
        await expect(clock).not_to_have_text(await clock.inner_text())
        await player.type("/practice")
        await player.tap(re.compile("^Little Big Fish"))
        await expect(player.button("Zoom")).to_be_visible()

        await player.become("Finn")
        await expect(player.title).to_have_text("Table")
        await expect(player.chat).not_to_contain_text("Back to")
        await player.become("Coral")
        await player.follow("#games")
        await player.tap(re.compile("^Puzzle"))
        await expect(player.chat).to_contain_text("Only you can see this")


@pytest.mark.slow
@needs_chromium
async def test_a_tap_on_a_page_that_is_behind_counts_unless_its_button_is_gone(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url) as player:
        coral, finn, gill, _ = demo.players
        lobby = (await coral.slash(demo.channel, "monster start")).response
        await tap(demo, finn, lobby, "join")
        await expect(player.button("Start")).to_be_enabled()
        await player.ready()

        async def meanwhile(route):
            await tap(demo, gill, lobby, "leave" if "Gill" in text(lobby) else "join")
            await demo.preview.refresh()
            await route.continue_()

        await player.page.route("**/api/action", meanwhile)
        await player.tap("Start")  # For two, and now there are three.
        assert await player.page.evaluate("window.simcordPreview.lastAction.rejected")
        await player.tap("How to play")
        await expect(player.chat).to_contain_text("Only you can see this")


@pytest.mark.slow
@needs_chromium
async def test_a_first_game_needs_no_typing_and_pictures_show(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url, height=640) as player:
        await player.ready()
        await player.tap("Practise")
        await player.tap(re.compile("^Little Big Fish"))
        await player.tap(re.compile(r"^a[16] c[16] d[16]$"))
        await expect(player.chat).to_contain_text("step 1/2")
        await player.page.wait_for_function(
            "() => [...document.querySelectorAll('[role=log] img')].filter(i => i.naturalWidth == 128).length > 49"
        )
        await player.tap("Zoom")
        await player.page.wait_for_function(SHOWS_A_PICTURE, arg={"narrowest": 400, "widest": 4000})
        assert await player.page.evaluate("window.simcordPreview.diagnostics") == []

        await player.tap(re.compile("^Puzzle"))  # At the top of the channel, far from its reply.
        await expect(player.button(re.compile("^Go Monster!"))).to_be_in_viewport()

        await demo.bot.get_partial_messageable(demo.channel.id).send(file=animation())
        await player.page.wait_for_function(SHOWS_A_PICTURE, arg={"narrowest": 222, "widest": 222})


def animation():
    first, second = [Image.new("RGB", (222, 100), colour) for colour in ("red", "blue")]
    data = io.BytesIO()
    first.save(data, "GIF", save_all=True, append_images=[second], duration=100, loop=0)
    return discord.File(io.BytesIO(data.getvalue()), "game.gif")


@pytest.mark.slow
@needs_chromium
async def test_each_players_page_follows_the_other(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url) as coral:
        finn = Phone(await coral.page.context.browser.new_page(viewport=coral.page.viewport_size))
        await finn.page.goto(demo.preview.url)
        await finn.ready()
        await finn.become("Finn")
        await coral.ready()
        await coral.type("/monster start")
        await finn.tap("Join")
        await expect(coral.chat).to_contain_text("Finn")
        await coral.tap("Start")
        await expect(finn.button("My hand")).to_be_visible()

        match = await demo.bot.matches.in_channel(demo.channel.id)
        name = match.seats[0].name
        mover, other = (coral, finn) if name == "Coral" else (finn, coral)
        await mover.tap("My hand")
        await expect(mover.chat).to_contain_text("Only you can see this")
        move = match.state.moves()[0]
        played, _ = await demo.bot.matches.play(match.id, match.seats[0].user_id, [move], match.revision)
        await demo.bot.delivery.refresh(played)  # No page asked for this, as when a computer moves.
        await expect(other.chat).to_contain_text(re.compile("asked|paired"))
        await expect(other.chat).not_to_contain_text("Only you can see this")


@pytest.mark.slow
@needs_chromium
async def test_a_member_can_be_picked_after_the_viewer_has_changed(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url) as player:
        await player.ready()
        await player.become("Finn")
        await player.type("/me")
        await player.select_member("Coral")
        await expect(player.chat).to_contain_text("You have blocked Coral")


@pytest.mark.slow
@pytest.mark.parametrize("game", members.GAMES)
async def test_simulated_members_take_up_a_challenge_and_play_it_to_the_end(game, no_errors_logged):
    async with running(rng=Random(1)) as demo:
        guild = demo.players[0].guild
        host, guest = [guild.add_member(demo.env.create_user(name)) for name in members.NAMES[:2]]
        both = [members.Member(demo.env, actor, demo.channel) for actor in (host, guest)]
        await host.slash(demo.channel, f"{game} start", opponent=guest)
        match = await demo.bot.matches.in_channel(demo.channel.id)
        for _ in range(3000):
            for member in reversed(both):
                await member.play()
            if not (match := await demo.bot.matches.get(match.id)).live:
                break
        assert match.finished


def tables_of(demo, name):
    """The tables and lobbies in threads that have the name on them."""
    seen = [message for thread in demo.channel.threads for message in simulator.seen_by(demo.env, 0, thread)]
    return [message for message in seen if name in text(message)]


@pytest.mark.slow
@pytest.mark.parametrize("game", members.GAMES)
async def test_somebody_alone_finds_an_opponent_at_every_pace(game, monkeypatch, no_errors_logged):
    monkeypatch.setattr(members, "PAUSE_SECONDS", 0.3)
    async with running(rng=Random(1), members=True) as demo:
        panel = simulator.seen_by(demo.env, 0, demo.channel)[0]
        await until(lambda: tables_of(demo, "simulated"))  # Two of them are busy now.
        for player, pace in zip(demo.players, ("fast", "live", "daily"), strict=False):
            await tap(demo, player, await tap(demo, player, panel, "find", game), "seek", pace)
            (table,) = await until(partial(tables_of, demo, player.name))
            assert "simulated" in text(table)
        for player in demo.players[:3]:  # No other has followed into a lobby.
            (table,) = tables_of(demo, player.name)
            assert sum(name.split()[0] in text(table) for name in members.NAMES) == 1


@pytest.mark.slow
@needs_chromium
async def test_a_found_game_is_played_in_the_page_against_a_simulated_member(hasty, no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url, height=640) as player:
        await player.ready()
        await player.invite_members()
        await until(lambda: tables_of(demo, "simulated"))
        await player.tap(re.compile("^Find.*Little Big Fish"))
        await player.tap("Fast")
        await player.visit("Coral")
        await expect(player.title).to_contain_text("simulated")
        await expect(player.chat).to_contain_text("➜ Coral")
        await player.tap(re.compile(r"^a[16] c[16] d[16]$"))
        await expect(player.chat).to_contain_text("➜ Coral, step 1/2")


@pytest.mark.slow
@needs_chromium
async def test_the_moderator_opens_an_arena_in_the_page_and_plays_it_against_simulated_members(
    monkeypatch, no_errors_logged
):
    monkeypatch.setattr(members, "PAUSE_SECONDS", 0.5)
    async with running(rng=Random(1), members=True) as demo, phone(demo.preview.url, height=640) as player:
        await player.ready()
        await player.fill_in("/event arena", "Little Big Fish", minutes="10")
        await expect(player.chat).to_contain_text("3 in:")
        await player.tap("Join")
        await player.tap("Start now")
        await until(partial(tables_of, demo, "Coral"))
        await player.tap("Tables")
        await player.chat.get_by_role("listitem").filter(has_text="Coral").get_by_role("link").click()
        await expect(player.chat).to_contain_text("➜ Coral")
        await player.tap(re.compile(r"^a[16] c[16] d[16]$"))
        await expect(player.chat).to_contain_text("➜ Coral, step 1/2")
        await player.tap("More")
        await player.tap("Resign")
        await player.tap("Resign")
        await player.tap("Standings")
        await expect(player.chat).to_contain_text("Coral · 0 · 0–0–1")


@pytest.mark.slow
async def test_a_simulated_member_says_that_they_are_at_an_arenas_table(no_errors_logged):
    async with running(rng=Random(1)) as demo:
        coral = demo.players[0]
        actors = [coral.guild.add_member(demo.env.create_user(name)) for name in members.NAMES[:2]]
        both = {actor.id: members.Member(demo.env, actor, demo.channel) for actor in actors}
        event = (await coral.slash(demo.channel, "event arena", game="lbf")).response
        for member in both.values():
            await member.join_events()
        await simulator.until_free(demo.env)
        await coral.click(event, label="Start now")
        await until(partial(tables_of, demo, "simulated"))
        match = await demo.bot.matches.in_channel(demo.channel.threads[0].id)
        await both[match.seats[1].user_id].play()
        assert (await demo.bot.matches.get(match.id)).seats[1].present


@pytest.mark.slow
@needs_chromium
async def test_three_daily_games_are_told_by_dm_and_played_there_in_text(no_errors_logged):
    async with running() as demo, phone(demo.preview.url) as player:
        coral, *others = demo.players
        await player.ready()
        await player.type("/me")
        await player.tap("Text")
        await player.tap("By DM")
        await expect(player.chat).to_contain_text("My pings: By DM")
        tables = []
        for other in others:
            await simulator.until_free(demo.env)
            await other.slash(demo.channel, "lbf start", opponent=coral, pace="daily")
            place = (await until(lambda: demo.channel.threads[len(tables) - 1 :]))[0] if tables else demo.channel
            seen = partial(simulator.seen_by, demo.env, coral.id, place)
            table = await until(lambda seen=seen: next((each for each in seen() if buttons(each, "decline")), None))
            await tap(demo, coral, table, "join")
            if f"➜ **{other.name}**" in text(table):
                await tap(demo, other, table, "play")
            tables.append(table)

        await player.visit("@Table")
        await expect(player.chat.get_by_text("your turn")).to_have_count(3)
        await player.tap("Next game")
        for said in ("3 games wait ·", "2 games wait ·", "1 game waits ·"):
            await expect(player.chat).to_contain_text(said)
            await expect(player.chat).to_contain_text("Wrecks:")
            await player.tap(re.compile(r"^a\d c\d d\d"))
        await expect(player.chat).to_contain_text("No other game waits")
        await expect(player.chat.get_by_role("article")).to_have_count(2)
        await until(lambda: not any("➜ **Coral**" in text(table) for table in tables))
        assert all("<:" in text(table) for table in tables)


@pytest.mark.slow
@needs_chromium
async def test_a_seek_is_answered_a_day_later_by_skipping_ahead(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url, height=640) as player:
        await player.ready()
        await expect(player.button("Post puzzles here")).to_be_visible()
        await player.tap(re.compile("^Find.*Little Big Fish"))
        await player.tap("Any")
        began = demo.env.now()
        for unit, hours in (("an hour", 1), ("a day", 25)):
            await player.page.get_by_role("button", name=unit).click()
            await until(lambda: demo.env.now() - began >= timedelta(hours=hours))  # noqa: B023
        await player.become("Finn")
        await player.tap(re.compile("^Play$"))
        await expect(player.chat).to_contain_text("daily: 1 day a turn")

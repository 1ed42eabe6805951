import io
import re
from datetime import UTC, datetime, timedelta
from random import Random

import discord
import pytest
from PIL import Image
from playwright.async_api import expect

from bot.demo import running
from tests.browser import CHROMIUM, Phone, phone
from tests.club import labels, text

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH (on Debian: apt install chromium)")
SHOWS_A_PICTURE = """({narrowest, widest}) => [...document.querySelectorAll('[role=log] img')].some(
    image => image.naturalWidth >= narrowest && image.naturalWidth <= widest && image.checkVisibility())"""


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=30_000)


async def test_it_is_today_and_no_player_is_offered_a_thread(no_errors_logged):
    began = datetime.now(UTC)
    async with running() as demo:
        assert abs(demo.env.now() - began) < timedelta(minutes=2)
        coral, finn, gill, wade = demo.players
        await gill.slash(demo.channel, "lbf start", computer="easy")
        for player in (coral, finn, wade):
            refusal = (await player.slash(demo.channel, "monster start")).response
            assert refusal.ephemeral
            assert "thread" not in f"{text(refusal)} {labels(refusal)}".lower()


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

        await player.tap("Puzzle")  # At the top of the channel, far from its reply.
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
        await demo.bot.display.follow(played)  # No page asked for this, as when a computer moves.
        await expect(other.chat).to_contain_text(re.compile("asked|1 pair"))
        await expect(other.chat).not_to_contain_text("Only you can see this")

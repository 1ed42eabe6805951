import re
from random import Random

import pytest
from playwright.async_api import expect

from bot.demo import running
from tests.browser import CHROMIUM, phone

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH (on Debian: apt install chromium)")


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=30_000)


async def test_both_games_are_played_in_a_browser(no_errors_logged):
    async with running(rng=Random(1)) as demo, phone(demo.preview.url) as player:
        await player.ready()
        await player.type("/lbf start")
        await player.tap("Play the computer")
        await player.tap(re.compile(r"^a[16] c[16] d[16]$"))
        await player.tap(re.compile(r"[acd][16]$"))
        await expect(player.chat).to_contain_text("where does")
        await player.tap(re.compile(r"^[↑↓←→]|via wreck"))
        await expect(player.chat).to_contain_text("Coral swims")
        await player.chat.page.wait_for_function(
            "() => [...document.querySelectorAll('[role=log] img')].filter(i => i.naturalWidth == 128).length > 49"
        )
        await player.type("/end")

        await player.type("/monster start")
        await player.become("Finn")
        await player.tap("Join")
        await expect(player.chat.get_by_role("listitem")).to_have_count(2)
        await player.become("Coral")
        await player.tap("Start")
        await expect(player.chat).to_contain_text("to play")
        match = await demo.bot.matches.in_channel(demo.channel.id)
        await player.become(match.seats[0].name)
        await player.tap("My hand")
        if match.progress.state.wait == "pair":
            await player.tap(re.compile("step"))
            await player.tap(re.compile("^[a-i][1-9]"))
        else:
            await player.tap(re.compile("^([2-9AJQK]|10)$"))
        await player.become("Gill")
        await expect(player.chat).to_contain_text(re.compile(f"{match.seats[0].name} (asks|plays)"))
        await expect(player.chat).not_to_contain_text("Your hand")

"""Take the manual's pictures from the demo, on a 360 px screen: `python -m scripts.screenshots`."""

import asyncio
from pathlib import Path
from random import Random

from PIL import Image

from bot.demo import PLAYERS, Demo, running
from bot.locales import DEFAULT, LANGUAGES
from bot.matches.model.scene import scene
from bot.matches.results import counting
from bot.ui.lbf.pictures import zoomed
from bot.ui.options import RenderOptions
from rules_engine import State
from tests.browser import Phone, phone

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ARENA_PAUSE = 20
"""Seconds in which an arena pairs those who are free, and its message catches up."""


def _leading_to(state: State, kinds: set[str]) -> list[str]:
    return [move for move in state.moves() if any(event.kind in kinds for event in state.events(move))]


async def play(demo: Demo, moves: int, until: str) -> str:
    """Play at least `moves` at random, then on until the game waits for `until`. Returns whose turn it is."""
    matches = demo.bot.matches
    rng = Random(4)
    match = await matches.in_channel(demo.channel.id)
    with demo.env.time_context():
        while moves > 0 or until not in str(match.state):
            eventful = _leading_to(match.state, {"grew", "smashed"})
            surprising = _leading_to(match.state, {"surprise"})
            calm = [move for move in match.state.moves() if move not in surprising]
            mover = match.seats[match.turn].user_id or 0
            match, _ = await matches.play(match.id, mover, [rng.choice(eventful or calm or surprising)], None)
            moves -= 1
        await demo.bot.delivery.follow(match)
    await demo.preview.refresh()
    return match.seats[match.turn].name


async def snap(player: Phone, name: str, holding: str = "") -> None:
    """The latest message that holds these words, with few enough colours to keep the file small."""
    await player.page.mouse.click(1, 1)  # Away from the message, so that its toolbar hides.
    await player.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    await asyncio.sleep(1)
    path = IMAGES / name
    await player.chat.get_by_role("article").filter(has_text=holding).last.screenshot(path=path)
    Image.open(path).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def save_zoom(demo: Demo, name: str) -> None:
    match = await demo.bot.matches.in_channel(demo.channel.id)
    picture = zoomed(scene(match, match.turn), RenderOptions(LANGUAGES[DEFAULT]))
    (IMAGES / name).write_bytes(picture.draw(*picture.arguments))


async def arena() -> None:
    """After two rounds, in each of which whoever starts resigns once the game counts."""
    async with running(rng=Random(7)) as demo, phone(demo.preview.url, height=1200) as player:
        await player.ready()
        await player.fill_in("/event arena", "Little Big Fish", name="Friday night")
        for name in reversed(PLAYERS):
            await player.become(name)
            await player.tap("Join")
        await player.tap("Start now")
        for _ in range(2):
            await asyncio.sleep(ARENA_PAUSE)
            with demo.env.time_context():
                for thread in demo.channel.threads:
                    match = await demo.bot.matches.in_channel(thread.id)
                    while not counting.would_count(match, await demo.bot.matches.full_history(match)):
                        mover = match.seats[match.turn].user_id or 0
                        match, _ = await demo.bot.matches.play(match.id, mover, match.state.moves()[:1], None)
                    await demo.bot.matches.resign(match.id, match.seats[0].user_id or 0)
        await asyncio.sleep(ARENA_PAUSE)
        await snap(player, "arena.png", holding="Friday night")


async def games() -> None:
    async with running(rng=Random(7)) as demo, phone(demo.preview.url, height=1200) as player:
        await player.ready()
        await player.type("/lbf start")
        await player.become("Finn")
        await player.tap("Accept")
        await player.become(await play(demo, 34, "steps=1 wait=step"))
        await snap(player, "little-big-fish.png")
        await save_zoom(demo, "zoom.png")

        await player.become("Coral")
        await player.type("/end")
        await player.type("/monster start")
        await player.become("Finn")
        await player.tap("Join")
        await player.become("Coral")
        await player.tap("Start")
        await player.become(await play(demo, 19, "wait=pair"))
        await player.tap("My hand")
        await player.tap("•")
        await snap(player, "go-monster.png")


if __name__ == "__main__":
    asyncio.run(games())
    asyncio.run(arena())

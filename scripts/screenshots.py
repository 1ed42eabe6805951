"""Take the manual's pictures from the demo, on a 360 px screen: `python -m scripts.screenshots [SET ...]`.

The sets are `tables`, `first-game`, `explore` and `games-night`. With none named, it takes them all.
"""

import asyncio
import re
import sys
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import expect

from bot.demo import PLAYERS, Demo, running
from bot.locales import ENGLISH
from bot.matches.model.scene import scene
from bot.matches.results import counting
from bot.ui.lbf.pictures import zoomed
from bot.ui.options import RenderOptions
from rules_engine import State, ai
from tests.browser import Phone, phone

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ARENA_PAUSE = 20
"""Seconds in which an arena pairs those who are free, and its message catches up."""
EXPLORED = (
    "lbf tiles=R3,B3,Y1,G0 orange=Mb2,Sc3,Me2 pink=Sb5,Sd4,Me6 turn=orange steps=2 wait=step eaten=SS,SS"
    " plankton=BR,GRY bag=BFGGWW quiet=3 floor=0"
)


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
        await demo.bot.delivery.refresh(match)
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
    picture = zoomed(scene(match, match.turn), RenderOptions(ENGLISH))
    (IMAGES / name).write_bytes(picture.draw(*picture.arguments))


async def practise(demo: Demo, until: str = "") -> str:
    """Play Coral's practice game well, to its end or to just before a move of the kind `until`, which is returned."""
    matches = demo.bot.matches
    coral = demo.players[0].id
    rng = Random(1)
    [match] = await matches.of_person(coral)
    move = ""
    with demo.env.time_context():
        while match.playing:
            if match.is_turn_of(coral):
                move = ai.choose(match.state.view(match.turn), "strong", rng)
                if move in _leading_to(match.state, {until}):
                    break
                match, _ = await matches.play(match.id, coral, [move], None)
                await demo.bot.delivery.refresh(match)
            await asyncio.sleep(0.2)
            match = await matches.get(match.id)
    return move


async def first_game() -> None:
    """From the `/play` panel to a win against the easy computer."""
    async with running(rng=Random(3)) as demo, phone(demo.preview.url, height=1200) as player:
        await player.ready()
        await snap(player, "play.png")
        await player.tap("Practise")
        await player.tap(re.compile("^Little Big Fish"))
        start = re.compile(r"^a[16] c[16] d[16]$")
        await expect(player.button(start)).to_be_visible()
        await snap(player, "first-game-start.png")
        await player.tap(start)
        fish, _, _ = (await practise(demo, until="ate")).partition("-")
        await asyncio.sleep(2)
        await player.tap(re.compile(f"{fish}$"))
        await snap(player, "first-game-step.png")
        await practise(demo)
        await expect(player.chat).to_contain_text("Coral wins")
        await snap(player, "first-game-result.png")


async def explore() -> None:
    """The best move in a position that was typed."""
    async with running(rng=Random(3)) as demo, phone(demo.preview.url, height=1200) as player:
        await player.ready()
        await demo.players[0].slash(demo.channel, "practice", computer="nobody", position=EXPLORED)
        await demo.preview.refresh()
        await player.tap("Best move")
        await expect(player.chat).to_contain_text("To win")
        await snap(player, "explore.png")


async def play_a_round(demo: Demo) -> None:
    """At each of an arena's tables, whoever starts resigns once the game counts."""
    matches = demo.bot.matches
    with demo.env.time_context():
        for thread in demo.channel.threads:
            match = await matches.in_channel(thread.id)
            while not counting.would_count(match, await matches.full_history(match)):
                mover = match.seats[match.turn].user_id or 0
                match, _ = await matches.play(match.id, mover, match.state.moves()[:1], None)
            await matches.resign(match.id, match.seats[0].user_id or 0)
    await asyncio.sleep(ARENA_PAUSE)


async def games_night() -> None:
    """An arena of three rounds, from its sign-up to its podium."""
    async with running(rng=Random(7)) as demo, phone(demo.preview.url, height=1200) as player:
        await player.ready()
        await player.fill_in("/event arena", "Little Big Fish", name="Friday night")
        for name in reversed(PLAYERS):
            await player.become(name)
            await player.tap("Join")
        await snap(player, "arena-sign-up.png", holding="Friday night")
        await player.tap("Start now")
        await asyncio.sleep(ARENA_PAUSE)
        await player.visit("Table 1")
        await snap(player, "arena-ping.png", holding="I'm here")
        await player.back()
        for _ in range(2):
            await play_a_round(demo)
        await snap(player, "arena.png", holding="Friday night")
        await demo.bot.matches.db.write("UPDATE events SET ends_at = tended_at")  # Rather than wait 45 minutes.
        await play_a_round(demo)
        await snap(player, "arena-podium.png", holding="🥇")


async def tables() -> None:
    """The middle of a game of each kind."""
    async with running(rng=Random(7)) as demo, phone(demo.preview.url, height=1200) as player:
        await player.ready()
        await player.type("/lbf start")
        await player.become("Finn")
        await player.tap("Accept")
        await player.become(await play(demo, 34, "steps=1 wait=step"))
        await snap(player, "little-big-fish.png")
        await save_zoom(demo, "zoom.png")

        await player.become("Coral")
        await player.type("/resign")
        await player.tap("Yes, resign")
        await player.type("/monster start")
        await player.become("Finn")
        await player.tap("Join")
        await player.become("Coral")
        await player.tap("Start")
        await player.become(await play(demo, 19, "wait=pair"))
        await player.tap("My hand")
        await player.tap("•")
        await snap(player, "go-monster.png")


SETS = {"tables": tables, "first-game": first_game, "explore": explore, "games-night": games_night}

if __name__ == "__main__":
    for take in [SETS[name] for name in sys.argv[1:] or SETS]:
        asyncio.run(take())

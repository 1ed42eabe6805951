"""Measure whole games in the demo's renderer, on a 360 px screen, and time the Zoom pictures."""

import argparse
import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from benchmarks.phone import boards, games
from benchmarks.phone.renderer import Renderer, Size, renderer
from bot.delivery.tips import Tips
from bot.locales import LANGUAGES
from bot.matches.model.scene import Scene
from bot.ui.games import GAME_UIS
from bot.ui.options import STYLES, BoardStyle, RenderOptions
from bot.ui.screen import Screen, length
from bot.ui.table.table import Overlay
from tests.browser import CHROMIUM

DEADLINE = 600
"""The page's clock stands at zero, so every prompt ends "in 10 minutes"."""
ZOOM_EVERY = 25
GAMES_FOR_TAPS = 40


@dataclass
class Tally:
    """What the games of one kind came to."""

    sizes: list[Size] = field(default_factory=list)
    most_characters: int = 0
    cut_down: int = 0
    """The screens that lost their sprites or their tip, for want of characters."""
    jumps: int = 0
    """How often the board moved within the message, from one screen of a turn to the next."""


def percentile_95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def row(*cells: object) -> str:
    return "| " + " | ".join(str(cell) for cell in cells) + " |"


def header(*titles: str) -> str:
    return row(*titles) + "\n" + row(*["---" for _ in titles])


def text_of(screen: Screen) -> str:
    return "".join(block for block in screen if isinstance(block, str))


async def measure_game(
    page: Renderer, moments: Sequence[games.ActionContext], options: RenderOptions, language: str, tally: Tally
) -> None:
    tips = Tips(page.demo.bot.db, page.demo.bot.scheduler)  # Nothing is saved, so every game is its players' first.
    screens: list[Screen] = []
    turns: list[int | None] = []
    for moment in moments:
        tip = await tips.choose(moment.scene)
        for screen in games.screens(moment, options, Overlay(tip=tip)):
            text = text_of(screen)
            lost_sprites = options.style == BoardStyle.SPRITES and "<:" not in text
            if lost_sprites or (tip and options.words(tip) not in text):
                tally.cut_down += 1
            tally.most_characters = max(tally.most_characters, length(text))
            screens.append(screen)
            turns.append(moment.scene.match.turn_began if moment.move else None)
    sizes = await page.measure(screens, moments[0].scene.match.rules.secret, language)
    tally.sizes += sizes
    for now in range(1, len(sizes)):
        same_turn = turns[now] is not None and turns[now] == turns[now - 1]
        if same_turn and abs(sizes[now].board_top - sizes[now - 1].board_top) > 1:
            tally.jumps += 1


def size_cells(sizes: Sequence[Size]) -> list[str]:
    heights = [size.height for size in sizes]
    figures = [median(heights), percentile_95(heights), max(heights), median(size.words for size in sizes)]
    return [f"{figure:.0f}" for figure in (len(sizes), *figures)]


def table_row(title: str, tally: Tally) -> str:
    return row(title, *size_cells(tally.sizes), tally.jumps, f"{tally.most_characters:,}", tally.cut_down)


def explore_row(title: str, screens: Sequence[Screen], sizes: Sequence[Size], style: BoardStyle) -> str:
    texts = list(map(text_of, screens))
    cut_down = sum(style == BoardStyle.SPRITES and "<:" not in text for text in texts)
    return row(title, *size_cells(sizes), f"{max(map(length, texts)):,}", cut_down)


def zoom_row(game: str, scenes: Sequence[Scene], options: RenderOptions) -> str:
    """The first picture is timed apart, since it also loads the sprites."""
    zoom = GAME_UIS[game].zoom
    assert zoom
    times = []
    sizes = []
    for scene in scenes:
        picture = zoom(scene, options)
        began = time.process_time()
        sizes.append(len(picture.draw(*picture.arguments)))
        times.append(1000 * (time.process_time() - began))
    figures = [times[0], median(times[1:]), max(times[1:]), max(sizes) / 1000]
    return row(options.words(f"{game}.name"), len(scenes), *[f"{figure:.0f}" for figure in figures])


async def run(count: int, style: BoardStyle, language: str) -> None:
    zoomed: dict[str, list[Scene]] = {}
    async with renderer() as page:
        delivery = page.demo.bot.delivery
        options = RenderOptions(
            LANGUAGES[language], style, delivery.emoji.written, features=page.demo.bot.services.features
        )
        heights = ("Median, px", "95th percentile", "Tallest")
        print(header("Message", "Screens", *heights, "Median words", "Board jumps", "Most characters", "Cut down"))
        for kind in games.KINDS:
            tally = Tally()
            for seed in range(count):
                moments = list(games.moments(kind, seed, DEADLINE))
                await measure_game(page, moments, options, language, tally)
                zoomed.setdefault(kind.game, []).extend(moment.scene for moment in moments[::ZOOM_EVERY])
            print(table_row(kind.title, tally), flush=True)
        print()
        print(header("Explore", "Screens", *heights, "Median words", "Most characters", "Cut down"))
        for title, kind in boards.KINDS.items():
            drawn = [each for seed in range(count) for each in boards.screens(kind, seed, options)]
            for is_answer in (False, True):
                screens = [screen for screen, flag in drawn if flag == is_answer]
                sizes = await page.measure(screens, private=True, language=language)
                print(explore_row(title + (", with Best move" if is_answer else ""), screens, sizes, style), flush=True)
    print()
    print(header("Message", "Taps a turn"))
    for kind in (kind for kind in games.KINDS if kind.game == "lbf" and not kind.fast):
        print(row(kind.title, f"{games.taps_a_turn(kind, GAMES_FOR_TAPS, options):.2f}"), flush=True)
    print()
    print(header("Zoom", "Pictures", "First, ms", "Median, ms", "Slowest, ms", "Largest, kB"))
    for game, scenes in zoomed.items():
        print(zoom_row(game, scenes, options))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="how many games of each kind (default: 3)")
    parser.add_argument("--style", choices=STYLES, default=BoardStyle.SPRITES.value)
    parser.add_argument("--language", choices=list(LANGUAGES), default="en")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    if CHROMIUM is None:
        parser.error("Chromium was not found: install it, or put it on the PATH")
    asyncio.run(run(arguments.games, BoardStyle(arguments.style), arguments.language))


if __name__ == "__main__":
    main()

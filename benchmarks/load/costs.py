"""The parts that measure what a click costs the bot: in time, in requests and in memory."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import measures, report
from benchmarks.load.rig import NO_SHAPES, Rig, Shapes, rig
from benchmarks.load.seeding import ordinary, seed
from bot.runtime.background_worker import IDLE_SECONDS


class Setting(NamedTuple):
    """What these parts share. Each database has ten times as many finished matches as it has live ones."""

    folder: Path
    shapes: Shapes
    small_database: Path
    few: int
    """The live matches in the small database."""
    large_database: Path
    many: int
    """The live matches in the large one."""
    minutes: int
    """How long memory is watched."""


async def prepare(folder: Path, many: int, minutes: int) -> Setting:
    few = max(200, many // 10)
    small_database = folder / "small.db"
    large_database = folder / "large.db"
    await seed(small_database, ordinary(few, 10 * few))
    await seed(large_database, ordinary(many, 10 * many))
    async with rig(folder, few, NO_SHAPES, small_database) as bot:
        shapes = await measures.typical_replies(bot)
    (folder / "shapes.json").write_text(json.dumps(shapes._asdict()))
    return Setting(folder, shapes, small_database, few, large_database, many, minutes)


@asynccontextmanager
async def _bot_and_peers(setting: Setting) -> AsyncIterator[list[Rig]]:
    async with (
        rig(setting.folder, setting.many, setting.shapes, setting.large_database) as bot,
        rig(setting.folder, setting.many, setting.shapes, setting.large_database, peer="bare") as bare,
        rig(setting.folder, setting.many, setting.shapes, setting.large_database, peer="floor") as floor,
    ):
        yield [bot, bare, floor]


async def speed(setting: Setting) -> None:
    """Each half starts afresh, so as to end before the players of its first moves are pinged."""
    async with _bot_and_peers(setting) as rigs:
        for name, action in measures.MOVES.items():
            ours, theirs, least = await measures.median_times(rigs, action, setting.few // 2)
            figures = f"bot {ours:.2f} ms, bare {theirs:.2f}, floor {least:.2f}"
            report.row(f"Median response, unloaded: {name}", figures, f"{ours / theirs:.2f} × bare")
    async with _bot_and_peers(setting) as rigs:
        rates, costs = await measures.flat_out(rigs, setting.many)
        figures = "bot {:,.0f}, bare {:,.0f}, floor {:,.0f}".format(*rates)
        report.row("Clicks a second, each a saved move", figures, f"{rates[0] / rates[1]:.2f} × bare")
        figures = "bot {:.2f} ms, bare {:.2f}, floor {:.2f}".format(*costs)
        report.row("Processor time per click", figures, f"{costs[0] / costs[1]:.2f} × bare")


async def requests(setting: Setting) -> None:
    clicks = setting.few // 2
    games = setting.few // 25
    async with rig(setting.folder, setting.few, setting.shapes, setting.small_database) as bot:
        per_click = await measures.requests_per_click(bot, clicks)
        report.row("Requests per Little Big Fish click", f"{clicks} clicks", f"{per_click:.2f}")
        per_turn = await measures.own_token_requests_per_turn(bot, games)
        report.row("Requests with the bot's token per Go Monster! turn", f"{games} games", f"{per_turn:.2f}")


async def work(setting: Setting) -> None:
    start = partial(rig, setting.folder, setting.few, setting.shapes, setting.small_database, counted=True)
    async with start() as bot, start(peer="bare") as bare:
        for name, action in measures.MOVES.items():
            ours, theirs = [await measures.counts_per_click(each, action, setting.few // 4) for each in (bot, bare)]
            report.row(f"Trips, tasks and timers: {name}", f"bare {theirs}", ours)


async def size(setting: Setting) -> None:
    async with (
        rig(setting.folder, setting.many, setting.shapes, setting.large_database) as large,
        rig(setting.folder, setting.few, setting.shapes, setting.small_database) as small,
    ):
        for name, action in (measures.MOVES | measures.COMMANDS).items():
            more, fewer = await measures.median_times([large, small], action, setting.few // 2)
            report.row(f"Ten times the matches: {name}", f"{more:.2f} ms against {fewer:.2f}", f"{more / fewer:.2f} ×")


async def computers(setting: Setting) -> None:
    async with rig(setting.folder, setting.few, setting.shapes, setting.small_database) as bot:
        idle, busy = await measures.slowest_hundredth(bot, 2 * setting.few)
    figures = f"{busy:.1f} ms against {idle:.1f} idle"
    report.row("99th percentile while 20 hard computers think", figures, f"{busy / idle:.2f} ×")


async def memory(setting: Setting) -> None:
    """Play in rounds of a minute at least."""
    clicks = setting.many
    async with rig(setting.folder, setting.many, setting.shapes, setting.large_database, peer="bare") as bare:
        theirs = await measures.memory_after_moves(bare, clicks)
    async with rig(setting.folder, setting.many, setting.shapes, setting.large_database) as bot:
        sizes = []
        ends_at = time.monotonic() + 60 * setting.minutes
        while time.monotonic() < ends_at:
            a_minute = asyncio.sleep(60)
            size, _ = await asyncio.gather(measures.memory_after_moves(bot, clicks, pictures=20), a_minute)
            sizes.append(size)
            print(f"Round {len(sizes)}: {size:.0f} MB", file=sys.stderr)
        worker = bot.workers_megabytes()
        await asyncio.sleep(IDLE_SECONDS + 5)
        workers_left = len(bot.process.children())
    ours = max(sizes)
    report.row("Memory at its highest", f"bot {ours:.0f} MB, bare {theirs:.0f}", f"{ours / theirs:.2f} × bare")
    together = ours + worker
    report.row("The same with the worker that draws pictures", f"{together:.0f} MB", f"{together / theirs:.2f} × bare")
    figures = ", ".join(f"{each:.0f}" for each in [*sizes[:-1:5], sizes[-1]]) + " MB"
    halfway = sizes[len(sizes) // 2]
    report.row(
        f"Memory through {len(sizes)} rounds",
        figures,
        f"{sizes[-1] / halfway:.2f} × halfway",
    )
    report.row(f"Workers left {IDLE_SECONDS + 5} s after the last picture", "", str(workers_left))


PARTS = {"speed": speed, "work": work, "requests": requests, "size": size, "computers": computers, "memory": memory}

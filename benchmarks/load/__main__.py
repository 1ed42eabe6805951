"""`python -m benchmarks.load`: prints the table in docs/load.md."""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.load import measures
from benchmarks.load.rig import rig
from benchmarks.load.seeding import seed

PARTS = ("speed", "requests", "size", "computers", "memory")


def report(measure: str, figures: str, result: float, target: str) -> None:
    print(f"| {measure} | {figures} | **{result:.2f}** | {target} |", flush=True)


async def run(folder: Path, live: int, parts: list[str]) -> None:
    small, large, some = folder / "small.db", folder / "large.db", max(200, live // 10)
    print(f"Making databases of {some:,} and {live:,} matches in progress...", file=sys.stderr)
    await seed(small, some, 10 * some)
    await seed(large, live, 10 * live)
    async with rig(folder, some, [[], []], small) as bot:
        shapes = await measures.typical_replies(bot)
    (folder / "shapes.json").write_text(json.dumps(shapes))
    print("| Measure | Figures | Result | Target |\n| --- | --- | --- | --- |")

    if "speed" in parts:
        async with (
            rig(folder, live, shapes, large) as bot,
            rig(folder, live, shapes, peer="bare") as bare,
            rig(folder, live, shapes, peer="floor") as floor,
        ):
            for name, action in list(measures.ACTIONS.items())[:2]:
                ours, theirs, least = await measures.median_times([bot, bare, floor], action, some // 2)
                figures = f"bot {ours:.2f} ms, bare {theirs:.2f}, floor {least:.2f}"
                report(f"Median response, unloaded: {name}", figures, ours / theirs, "at most 1.3 × bare")
            ours, theirs, most = await measures.clicks_a_second([bot, bare, floor], live)
            figures = f"bot {ours:,.0f}, bare {theirs:,.0f}, floor {most:,.0f}"
            report("Clicks a second, each a saved move", figures, ours / theirs, "at least 0.8 × bare")

    if "requests" in parts:
        async with rig(folder, some, shapes, small) as bot:
            per_click = await measures.requests_per_click(bot, some // 2)
            report("Requests per Little Big Fish click", f"{some // 2} clicks", per_click, "1")
            per_turn = await measures.own_token_requests_per_turn(bot, 40)
            report("Requests with the bot's token per Go Monster! turn", "40 games", per_turn, "at most 1.5")

    if "size" in parts:
        async with rig(folder, live, shapes, large) as big, rig(folder, some, shapes, small) as little:
            for name, action in measures.ACTIONS.items():
                more, fewer = await measures.median_times([big, little], action, some // 2)
                figures = f"{more:.2f} ms against {fewer:.2f}"
                report(f"Ten times the matches: {name}", figures, more / fewer, "at most 1.2")

    if "computers" in parts:
        async with rig(folder, some, shapes, small) as bot:
            idle, busy = await measures.slowest_hundredth(bot, 2 * some)
            figures = f"{busy:.1f} ms against {idle:.1f} idle"
            report("99th percentile while 20 hard computers think", figures, busy / idle, "at most 3")

    if "memory" in parts:
        async with rig(folder, live, shapes, peer="bare") as bare:
            theirs = (await measures.memory(bare, live))[-1]
        async with rig(folder, live, shapes, large) as bot:
            sizes = await measures.memory(bot, 10 * live)
        report(
            "Memory", f"bot {max(sizes):.0f} MB at most, bare {theirs:.0f}", max(sizes) / theirs, "at most 1.5 × bare"
        )
        figures = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
        report(f"Memory after each {2 * live:,} clicks, last against first", figures, sizes[-1] / sizes[0], "flat")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description="Measure the bot under load.")
    parser.add_argument("--matches", type=int, default=10_000, help="in progress; ten times as many are finished")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; may be repeated")
    parser.add_argument("--folder", type=Path, help="on the disk to measure (default: the system's temporary one)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        asyncio.run(run(Path(folder), max(1000, arguments.matches), arguments.only or list(PARTS)))


if __name__ == "__main__":
    main()

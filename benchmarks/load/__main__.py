"""`python -m benchmarks.load`: prints the tables in benchmarks/README.md."""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.load import arena, costs, disk, exploring, finding, full_events, personal, pest, report, restart

PARTS = (*costs.PARTS, "pest", "restart", "disk", "finding", "events", "personal", "exploring")


async def run(folder: Path, arguments: argparse.Namespace) -> None:
    chosen = arguments.only or PARTS
    print("Each table begins with making its databases, which can take a few minutes.", file=sys.stderr)
    if cost_parts := [part for name, part in costs.PARTS.items() if name in chosen]:
        setting = await costs.prepare(folder, arguments.matches, arguments.minutes)
        report.heading("Measure", "Figures", "Result")
        for part in cost_parts:
            await part(setting)
        setting.large_database.unlink()
    if "pest" in chosen:
        await pest.run(folder, arguments.matches, arguments.finished)
    if "restart" in chosen:
        await restart.run(folder, arguments.matches, arguments.seconds)
    if "disk" in chosen:
        await disk.run(folder, arguments.matches, arguments.finished, arguments.seconds)
    if "finding" in chosen:
        await finding.run(folder)
    if "events" in chosen:
        await arena.run(folder)
        await full_events.run(folder)
    if "personal" in chosen:
        await personal.run(folder)
    if "exploring" in chosen:
        await exploring.run(folder)


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return number


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description="Measure the bot under load.")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; may be repeated")
    parser.add_argument("--matches", type=_at_least(1000), default=10_000, help="in progress (default: 10000)")
    parser.add_argument(
        "--finished", type=_at_least(1000), default=200_000, help="finished, in pest and disk (default: 200000)"
    )
    parser.add_argument("--seconds", type=_at_least(1), default=30, help="of play in restart and disk (default: 30)")
    parser.add_argument("--minutes", type=_at_least(1), default=60, help="of play in memory (default: 60)")
    parser.add_argument("--folder", type=Path, help="on the disk to measure (default: the system's temporary one)")
    arguments = parser.parse_args()
    if arguments.folder and not arguments.folder.is_dir():
        parser.error(f"--folder must name a folder that exists, and {arguments.folder} is not one")
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        asyncio.run(run(Path(folder), arguments))


if __name__ == "__main__":
    main()

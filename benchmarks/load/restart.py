"""A restart after an outage: thousands of tables need drawing again, while a few Go Monster! games go on."""

import asyncio
import itertools
import math
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.load import report, seeding
from benchmarks.load.rig import NO_SHAPES, Rig, buttons, rig
from bot.runtime.time import HOUR
from bot.ui.routes import decode
from tests.loopback import Channel, Message, until

LIVE_GAMES = 20
SECONDS_BETWEEN_MOVES = 0.5
"""Over all of the games, so that no channel comes near its own limit."""
LONGEST_WAIT = 10
"""Seconds, for a table to follow."""


def _revision(message: Message) -> int:
    """The revision that a table or a panel shows, or -1 if the bot has yet to draw it."""
    more = buttons(message, "more")
    return decode(more[0]).revision if more else -1


async def _time_one_move(bot: Rig, channel: Channel, ending_a_turn: list[float], within_a_turn: list[float]) -> None:
    """Move in the panel, and add the seconds until the public table shows it to one of the lists."""
    before = bot.next_move(channel)
    click = await bot.move(channel)
    if not before or not click:
        return
    revision = _revision(await click.reply())
    if revision <= decode(before.custom_id).revision:
        raise RuntimeError("A panel did not show the move that was made in it.")
    after = bot.next_move(channel)
    seconds = math.inf
    with suppress(TimeoutError):
        await until(lambda: any(_revision(each) >= revision for each in channel.messages.values()), LONGEST_WAIT)
        seconds = time.perf_counter() - click.sent_at
    (within_a_turn if after and after.user_id == before.user_id else ending_a_turn).append(seconds)


async def time_tables(bot: Rig, seconds: float) -> tuple[list[float], list[float]]:
    """Play the last LIVE_GAMES. Returns how long tables took to follow moves that end a turn, and the others."""
    ending_a_turn: list[float] = []
    within_a_turn: list[float] = []
    games = itertools.cycle(bot.monsters[-LIVE_GAMES:])
    async with asyncio.TaskGroup() as tasks:
        for _ in range(round(seconds / SECONDS_BETWEEN_MOVES)):
            tasks.create_task(_time_one_move(bot, next(games), ending_a_turn, within_a_turn))
            await asyncio.sleep(SECONDS_BETWEEN_MOVES)
    return ending_a_turn, within_a_turn


def _summary(times: list[float]) -> str:
    def written(seconds: float) -> str:
        return f"{seconds:.2f} s" if seconds < math.inf else f"over {LONGEST_WAIT} s"

    if not times:
        return "no such move was made"
    return f"median {written(median(times))}, slowest {written(max(times))}, of {len(times)} moves"


async def run(folder: Path, overdue: int, seconds: float) -> None:
    """The first `overdue` matches ran out of time while the bot was down. The games that go on come after them."""
    live = overdue + 2 * LIVE_GAMES
    database = folder / "restart.db"
    await seeding.seed(database, [seeding.numbered(n)._replace(overdue=n < overdue) for n in range(live)])
    old_tables: list[Message] = []

    def age_the_tables(bot: Rig) -> None:
        for match in map(seeding.numbered, range(overdue)):
            table = bot.discord.channels[match.channel_id].messages[match.table_id]
            table.age = 2 * HOUR
            old_tables.append(table)

    async with rig(folder, live, NO_SHAPES, database, rate_limits=True, prepare=age_the_tables) as bot:
        ending_a_turn, within_a_turn = await time_tables(bot, seconds)
        redrawn = [table for table in old_tables if table.components or table.deleted]

        limits = bot.discord.limits
        kinds = "".join(f", {count:,} {kind}" for kind, count in limits.refused.items())
        report.heading(f"Restart with {overdue:,} overdue matches", "Figures")
        report.row("Most requests with the bot's token in any second", str(limits.peak))
        report.row("Replies of 429", f"{limits.refused.total():,}{kinds and ' in all'}{kinds}")
        report.row("A table follows a move that ends a turn", _summary(ending_a_turn))
        report.row("A table follows a move within a turn", _summary(within_a_turn))
        report.row(f"Overdue tables drawn again by the end of the {seconds:.0f} s", f"{len(redrawn):,}")

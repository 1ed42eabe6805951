"""The measures of `costs`. What is compared takes turns in short rounds, so a drift in speed affects all alike."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from statistics import median, quantiles

from benchmarks.load.counting import COUNTED
from benchmarks.load.rig import AT_ONCE, Rig, Shapes, buttons, milliseconds
from benchmarks.load.seeding import FIRST_USER
from tests.loopback import Channel, Interaction, User

Action = Callable[[Rig], Awaitable[Interaction]]

OWN_TOKEN_PACE = 30
"""Requests a second. Below this the bot has no reason to hold any back, so each click finds it with nothing queued."""


async def fish_move(rig: Rig) -> Interaction:
    return await rig.any_move(rig.fish)


async def monster_move(rig: Rig) -> Interaction:
    return await rig.any_move(rig.monsters)


MOVES: dict[str, Action] = {"Little Big Fish move": fish_move, "Go Monster! move": monster_move}
COMMANDS: dict[str, Action] = {
    "`/stats`": lambda rig: rig.command("stats", "###"),
    "`/leaderboard`": lambda rig: rig.command("leaderboard", "###"),
    "`/replay`": lambda rig: rig.command("replay", ":step:"),
    "`/games`": lambda rig: rig.command("games", "Your games"),
    "`/play`": lambda rig: rig.command("play", ":find:"),
    "`/practice`": lambda rig: rig.command("practice", ":more:", game="monster", computer="easy"),
    "`/learn`": lambda rig: rig.command("learn", "1/8", game="lbf"),
    "`/puzzle`": lambda rig: rig.command("puzzle", ":give_up:", game="lbf"),
}


async def typical_replies(rig: Rig) -> Shapes:
    """Of each game, the reply of median size."""
    shapes = []
    for action in (fish_move, monster_move):
        replies = []
        for _ in range(101):
            click = await action(rig)
            replies.append((await click.reply()).components)
        replies.sort(key=lambda reply: len(json.dumps(reply)))
        shapes.append(replies[50])
    return Shapes(*shapes)


@asynccontextmanager
async def unhurried(rig: Rig) -> AsyncIterator[None]:
    """After the block, wait for the bot to go quiet, and then long enough to keep it to OWN_TOKEN_PACE."""
    before = rig.discord.bot_requests.total()
    yield
    await rig.quiet()
    await asyncio.sleep((rig.discord.bot_requests.total() - before) / OWN_TOKEN_PACE)


async def _times(rig: Rig, action: Action, count: int) -> list[float]:
    """Milliseconds from click to response, one click at a time, each on a bot that has gone quiet."""
    times = []
    for _ in range(count):
        async with unhurried(rig):
            times.append(milliseconds(await action(rig)))
    return times


async def median_times(rigs: Sequence[Rig], action: Action, count: int) -> list[float]:
    times: list[list[float]] = [[] for _ in rigs]
    for _ in range(count // 25):
        for rig, found in zip(rigs, times, strict=True):
            found += await _times(rig, action, 25)
    return [median(found) for found in times]


async def flat_out(rigs: Sequence[Rig], count: int) -> tuple[list[float], list[float]]:
    """For each rig, the clicks a second and the milliseconds of processor time for each, at full speed."""
    before = [rig.processor_seconds() for rig in rigs]
    each_round = count // 5 // AT_ONCE * AT_ONCE
    rounds = [[await rig.flat_out(partial(fish_move, rig), each_round) for rig in rigs] for _ in range(5)]
    used = [rig.processor_seconds() - earlier for rig, earlier in zip(rigs, before, strict=True)]
    return [median(rates) for rates in zip(*rounds, strict=True)], [1000 * each / (5 * each_round) for each in used]


async def requests_per_click(rig: Rig, count: int) -> float:
    before = rig.requests()
    await _times(rig, fish_move, count)
    return (rig.requests() - before) / count


async def counts_per_click(rig: Rig, action: Action, count: int) -> str:
    """Trips to a database's thread, tasks and timers, for clicks that come one at a time. All that follows counts."""
    before = await rig.counts()
    await _times(rig, action, count)
    after = await rig.counts()
    return ", ".join(f"{(after[name] - before[name]) / count:.1f}" for name in COUNTED)


async def own_token_requests_per_turn(rig: Rig, games: int) -> float:
    """Go Monster! games played to their end in the panels, with no live token for the table: the worst case."""
    requests_before = rig.discord.bot_requests.total()
    turns_before = rig.turns
    for _ in range(games):
        channel = rig.monsters.pop()
        while rig.next_move(channel):
            async with unhurried(rig):
                await rig.move(channel)
    turns = rig.turns - turns_before + games  # A game's last turn passes to nobody.
    return (rig.discord.bot_requests.total() - requests_before) / turns


async def memory_after_moves(rig: Rig, count: int, pictures: int = 0) -> float:
    """Megabytes after `count` moves in both games, and some Zoom pictures."""
    channels = rig.fish + rig.monsters
    await rig.flat_out(lambda: rig.any_move(channels), count)
    for _ in range(pictures):
        await rig.zoom()
    return rig.megabytes()


async def _keep_thinking(rig: Rig, channel: Channel, users: Iterator[int]) -> None:
    """Answer the hard computer within a second, and start again when the game is over."""
    while True:
        await asyncio.sleep(rig.rng.random())
        if await rig.move(channel):
            continue
        tables = list(channel.messages.values())
        if not tables or buttons(tables[-1], "replay"):
            await rig.discord.command(User(next(users), "Solo"), channel, "lbf start", computer="hard").reply()


async def slowest_hundredth(rig: Rig, count: int) -> tuple[float, float]:
    """The 99th percentile when idle, and while hard computers think in 20 other matches."""
    idle = await _times(rig, fish_move, count)
    users = iter(range(2 * FIRST_USER, 3 * FIRST_USER))
    others = asyncio.gather(*(_keep_thinking(rig, channel, users) for channel in rig.spare))
    await asyncio.sleep(3)
    busy = await _times(rig, fish_move, count)
    if others.done() or not rig.process.children():
        raise RuntimeError(f"No computer was thinking: {others}")
    others.cancel()
    with suppress(asyncio.CancelledError):
        await others
    return quantiles(idle, n=100)[98], quantiles(busy, n=100)[98]

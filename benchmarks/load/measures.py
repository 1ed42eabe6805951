"""Each measure. Whatever is compared takes turns in short rounds, so that the machine's moods fall on all alike."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from statistics import median, quantiles

from benchmarks.load.rig import Rig, Shapes
from benchmarks.load.seeding import FIRST_USER
from tests.loopback import Channel, Interaction, User

Action = Callable[[Rig], Awaitable[Interaction]]
ACTIONS: dict[str, Action] = {
    "Little Big Fish move": lambda rig: rig.any_move(rig.fish),
    "Go Monster! move": lambda rig: rig.any_move(rig.monsters),
    "/stats": lambda rig: rig.command("stats"),
    "/leaderboard": lambda rig: rig.command("leaderboard"),
}
FISH, MONSTER = list(ACTIONS.values())[:2]


async def typical_replies(rig: Rig) -> Shapes:
    """Of each game, the reply of median size."""
    shapes = []
    for action in (FISH, MONSTER):
        replies = [(await (await action(rig)).reply()).components for _ in range(101)]
        shapes.append(sorted(replies, key=lambda reply: len(json.dumps(reply)))[50])
    return shapes


async def _times(rig: Rig, action: Action, count: int) -> list[float]:
    """Milliseconds from click to response, one click at a time, each on a bot that has gone quiet."""
    times = []
    for _ in range(count):
        done = await action(rig)
        times.append(1000 * ((done.answered_at or 0) - done.sent_at))
        await rig.quiet()
    return times


async def median_times(rigs: Sequence[Rig], action: Action, count: int) -> list[float]:
    times: list[list[float]] = [[] for _ in rigs]
    for _ in range(count // 25):
        for rig, found in zip(rigs, times, strict=True):
            found += await _times(rig, action, 25)
    return [median(found) for found in times]


async def clicks_a_second(rigs: Sequence[Rig], count: int) -> list[float]:
    rounds = [[await rig.flat_out(partial(FISH, rig), count // 5) for rig in rigs] for _ in range(5)]
    return [median(rates) for rates in zip(*rounds, strict=True)]


async def requests_per_click(rig: Rig, count: int) -> float:
    counters = rig.discord.bot_requests, rig.discord.interaction_requests
    before = sum(counter.total() for counter in counters)
    await _times(rig, FISH, count)
    return (sum(counter.total() for counter in counters) - before) / count


async def own_token_requests_per_turn(rig: Rig, games: int) -> float:
    """Go Monster! games played to their end in the panels, with no live token for the table: the worst case."""
    requests, turns = rig.discord.bot_requests.total(), rig.turns
    for channel in [rig.monsters.pop() for _ in range(games)]:
        while await rig.move(channel):
            await rig.quiet()
    return (rig.discord.bot_requests.total() - requests) / (rig.turns - turns + games)


async def memory(rig: Rig, count: int) -> list[float]:
    """Megabytes after each fifth of `count` moves in both games."""
    channels, sizes = rig.fish + rig.monsters, []
    for _ in range(5):
        await rig.flat_out(lambda: rig.any_move(channels), count // 5)
        sizes.append(rig.megabytes())
    return sizes


async def _keep_thinking(rig: Rig, channel: Channel, users: Iterator[int]) -> None:
    """Answer the hard computer within a second, and start again when the game is over."""
    while True:
        await asyncio.sleep(rig.rng.random())
        tables = list(channel.messages.values())
        if not await rig.move(channel) and (not tables or any(":replay:" in each for each in tables[-1].buttons)):
            await rig.discord.command(User(next(users), "Solo"), channel, "lbf start", computer="hard").reply()


async def slowest_hundredth(rig: Rig, count: int) -> tuple[float, float]:
    """The 99th percentile when idle, and while hard computers think in 20 other matches."""
    idle = await _times(rig, FISH, count)
    for channel in rig.spare:
        channel.messages.clear()
    users = iter(range(2 * FIRST_USER, 3 * FIRST_USER))
    others = asyncio.gather(*(_keep_thinking(rig, channel, users) for channel in rig.spare))
    await asyncio.sleep(3)
    busy = await _times(rig, FISH, count)
    if others.done() or not rig.process.children():
        raise RuntimeError(f"No computer was thinking: {others}")
    others.cancel()
    with suppress(asyncio.CancelledError):
        await others
    return quantiles(idle, n=100)[98], quantiles(busy, n=100)[98]

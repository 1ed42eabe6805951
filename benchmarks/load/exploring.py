"""Best move: its time beside a hint's, and what fifty people who explore do to the computers of real games."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles

from benchmarks.load import report
from benchmarks.load.rig import NO_SHAPES, Rig, buttons, rig
from benchmarks.load.seeding import FIRST_USER, ordinary, seed
from benchmarks.review import play
from bot.runtime.background_worker import SLOW_JOBS
from tests.loopback import Channel, Message, User

MATCHES = 200
EXPLORERS = 50
POSITIONS = 30
PAUSE = SLOW_JOBS.seconds / SLOW_JOBS.most
"""Between one person's taps on Best move: the least that their limit allows."""
ROUNDS = 3
ROUND_SECONDS = 20
LEVELS = ("strong", "hard")


def _positions(game: str) -> list[str]:
    """One from the middle of each of some games between computers."""
    games = [play(game, f"exploring/{seed}").states() for seed in range(POSITIONS)]
    return [str(next(each for each in states[len(states) // 2 :: -1] if not each.chances())) for states in games]


async def _until_shown(message: Message, wanted: str) -> None:
    async with asyncio.timeout(60):
        while wanted not in message.text:  # noqa: ASYNC110 (the loopback Discord has no event for an edit)
            await asyncio.sleep(0.005)


async def _open(bot: Rig, user: User, position: str, computer: str) -> Message:
    panel = await bot.discord.command(user, bot.spare[0], "practice", position=position, computer=computer).reply()
    await _until_shown(panel, "➜")
    return panel


async def _time_advice(bot: Rig, user: User, panel: Message, custom_id: str) -> float:
    """Milliseconds from a tap on Hint or Best move until the panel shows the answer."""
    panel.components = [part for part in panel.components if "⭐" not in part.get("content", "")]
    began = time.perf_counter()
    bot.discord.click(user, panel, custom_id)
    await _until_shown(panel, "⭐")
    return 1000 * (time.perf_counter() - began)


async def _keep_exploring(bot: Rig, user: User, panel: Message, custom_id: str, times: list[float]) -> None:
    while True:
        times.append(await _time_advice(bot, user, panel, custom_id))
        await asyncio.sleep(PAUSE)


async def _computers_turns(bot: Rig, channel: Channel, level: str, users: Iterator[User], times: list[float]) -> None:
    """Play real games, and add the milliseconds of each of the computer's decisions to `times`."""
    sql = "SELECT revision, think_at FROM matches WHERE channel_id = ? AND ended_at IS NULL"
    while True:
        row = bot.db.execute(sql, (channel.id,)).fetchone()
        if row is None:
            await bot.discord.command(next(users), channel, "lbf start", computer=level).reply()
        elif row[1] is None:
            await asyncio.sleep(0.1)
            await bot.move(channel)
        else:
            while bot.db.execute(sql, (channel.id,)).fetchone() == row:  # noqa: ASYNC110 (another process writes it)
                await asyncio.sleep(0.002)
            times.append(1000 * (time.time() - row[1]))


async def _for_a_round(*work: "asyncio.Future[None] | asyncio.Task[None]") -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*work), ROUND_SECONDS)


def _spread(times: list[float]) -> str:
    return f"{median(times):,.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:,.0f}"


async def run(folder: Path) -> None:
    database = folder / "exploring.db"
    await seed(database, ordinary(MATCHES, MATCHES))
    users = (User(user_id, "Explorer") for user_id in count(2 * FIRST_USER))
    positions = {game: _positions(game) for game in ("lbf", "monster")}
    report.heading("Measure", "Figures", "Result")
    async with rig(folder, MATCHES, NO_SHAPES, database, environment={"COMPUTER_PAUSE": "0"}) as bot:
        for game, texts in positions.items():
            times: dict[str, list[float]] = {"hint": [], "best_move": []}
            for position, user in zip(texts, users, strict=False):
                for action, computer in (("hint", "easy"), ("best_move", "nobody")):
                    panel = await _open(bot, user, position, computer)
                    times[action].append(await _time_advice(bot, user, panel, buttons(panel, action)[0]))
            ratio = sum(times["best_move"]) / sum(times["hint"])
            report.row(
                f"Best move alone: {game}",
                f"{_spread(times['best_move'])}; hint {_spread(times['hint'])}",
                f"{ratio:.2f} ×",
            )

        boards = []
        for _, user, position in zip(range(EXPLORERS), users, cycle(positions["lbf"]), strict=False):
            panel = await _open(bot, user, position, "nobody")
            boards.append((user, panel, buttons(panel, "best_move")[0]))
        answers: list[float] = []
        for level, channel in zip(LEVELS, bot.spare[1:], strict=False):
            idle: list[float] = []
            busy: list[float] = []
            for _ in range(ROUNDS):
                await _for_a_round(asyncio.create_task(_computers_turns(bot, channel, level, users, idle)))
                explorers = [asyncio.create_task(_keep_exploring(bot, *board, answers)) for board in boards]
                await _for_a_round(asyncio.create_task(_computers_turns(bot, channel, level, users, busy)), *explorers)
                await asyncio.sleep(10)  # For the answers that were still on their way.
            figures = f"{_spread(busy)}; idle {_spread(idle)}"
            report.row(
                f"A move of `{level}` while {EXPLORERS} explore", figures, f"{median(busy) / median(idle):.2f} ×"
            )
        report.row(
            f"Best move while {EXPLORERS} explore",
            f"{_spread(answers)}; slowest {max(answers):,.0f}",
            f"{len(answers)} answers",
        )

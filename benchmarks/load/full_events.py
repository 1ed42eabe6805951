"""The start of the largest league under Discord's limits, and then the pairing of the largest arena."""

import asyncio
import time
from collections import Counter
from pathlib import Path

from benchmarks.load import report
from benchmarks.load.rig import NO_SHAPES, Rig, buttons, rig
from bot.features.events.event import FORMATS, Kind
from bot.runtime.time import DAY, HOUR
from bot.ui.routes import decode
from tests.loopback import Channel, Message, User, clock, until

STEP = 10
"""Seconds that are skipped whenever the bot has gone quiet, since Discord's limit on threads makes it wait."""
_DEADLINES = """SELECT matches.id, deadline, user_id FROM matches JOIN event_games ON event_games.match_id = matches.id
    JOIN seats ON seats.match_id = matches.id JOIN players ON players.id = player"""


async def _fill(bot: Rig, channel: Channel, kind: Kind) -> tuple[Message, list[User]]:
    """Open an event, and have as many join it as it takes. The first of them is its organiser."""
    people = [bot.discord.add_user(f"Guest {number}") for number in range(FORMATS[kind].most)]
    message = await bot.discord.command(people[0], channel, f"event {kind}", game="lbf").reply()
    for user in people:
        await bot.tap(user, message, "event_join")
    return message, people


class _Season:
    """Notes when each table and each ping of a league is first seen, by the clock that the bot has."""

    def __init__(self, bot: Rig) -> None:
        self._bot = bot
        self._skipped = 0.0
        self._shown_at: dict[str, float] = {}
        self._pinged_at: dict[int, float] = {}
        self._pings: Counter[int] = Counter()
        bot.discord.limits.clock = lambda: time.monotonic() + self._skipped
        bot.discord.watchers.append(self._saw)

    def _now(self) -> float:
        return time.time() + self._skipped

    def _saw(self, message: Message) -> None:
        for more in buttons(message, "more"):
            self._shown_at.setdefault(decode(more).match_id, self._now())
        for user_id in [each for each in self._bot.discord.users if f"<@{each}>" in message.text]:
            self._pinged_at.setdefault(user_id, self._now())
            self._pings[user_id] += 1

    async def start(self, channel: Channel) -> None:
        bot = self._bot
        message, people = await _fill(bot, channel, Kind.LEAGUE)
        began = self._now()
        await bot.tap(people[0], message, "event_start")
        await asyncio.sleep(5)
        while len(self._pings) < len(people) and self._skipped < HOUR:
            await bot.quiet(0.3)
            self._skipped += STEP
            await bot.process.skip(STEP)
        await bot.quiet(6)

        rows = bot.db.execute(_DEADLINES).fetchall()
        games = {match_id for match_id, _, _ in rows}
        minutes = (max(self._shown_at.values()) - began) / 60
        tables = f"{len(games & self._shown_at.keys())} of {len(games)}"
        report.row(f"A league of {len(people)}: tables", f"the last after {minutes:.0f} minutes", tables)
        limits = bot.discord.limits
        report.row("Replies of 429", f"{len(bot.discord.threads)} threads", str(limits.refused.total()))
        known_at = {(game, user): max(self._shown_at[game], self._pinged_at[user]) for game, _, user in rows}
        early = {game for game, deadline, user in rows if deadline - DAY < known_at[game, user] - 1}
        pings = f"at most {max(self._pings.values())} ping for each entrant"
        report.row("Clocks that ran before their table and their ping", pings, str(len(early)))


async def _pair_a_full_arena(bot: Rig, channel: Channel) -> None:
    """The league has warmed the process up, so what is new to it is the pairing."""
    message, people = await _fill(bot, channel, Kind.ARENA)
    threads = len(bot.discord.threads) + len(people) // 2
    before = bot.megabytes()
    await bot.tap(people[0], message, "event_start")
    await until(lambda: len(bot.discord.threads) == threads, 120)
    await bot.quiet(1)
    after = bot.megabytes()
    figures = f"{before:.1f} MB, then {after:.1f}; the worker has {bot.workers_megabytes():.0f}"
    report.row(f"Main process's memory, as {len(people)} are paired and seated", figures, f"{after / before:.2f} ×")


async def run(folder: Path) -> None:
    database = folder / "empty.db"
    database.touch()
    async with rig(folder, 0, NO_SHAPES, database, rate_limits=True, target=clock.TARGET) as bot:
        await _Season(bot).start(bot.spare[0])
        await _pair_a_full_arena(bot, bot.spare[1])

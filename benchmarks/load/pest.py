"""One person with thousands of matches uses the costliest commands, while others go on playing."""

import asyncio
import gzip
import io
import re
import time
import zipfile
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import quantiles

from benchmarks.load import report, seeding
from benchmarks.load.rig import NO_SHAPES, MoveRefused, Rig, buttons, milliseconds, rig
from benchmarks.load.seeding import DIRECT_MESSAGES, GAMES, Copy
from bot.runtime.time import DAY
from tests.loopback import Attachment, Channel, Interaction, Message, User, until

PEST = User(7 * 10**17, "Pest")
PESTS_DM = 8 * 10**17
"""A channel's id. The ids that follow these two are those of the other people who play in DMs."""
MATCHES_IN_A_DM = 10
"""For each of those others."""

MOVES_A_SECOND = 100
GAMES_IN_PLAY = 200
"""Few enough that none waits a minute for its next move, which would bring a ping."""
SHORTEST_TRIAL = 5
LONGEST_WAIT = 300
"""Seconds, for one of the pest's commands to end."""


def population(live: int, finished: int) -> Iterator[Copy]:
    """Of 200,000 finished matches, 60,000 are in DMs, and 7,000 are the pest's: 5,000 of them in their DM.

    The pest's are the oldest, so a search that starts from everybody's latest reaches them last.
    """
    in_dms = finished * 60 // 200
    pests_in_dm = finished * 5 // 200
    pests_on_a_server = finished * 2 // 200
    yield from seeding.ordinary(live, finished - in_dms - pests_on_a_server)
    for number in range(in_dms - pests_in_dm):
        other = 1 + number // MATCHES_IN_A_DM
        yield Copy(GAMES[number % 2], DIRECT_MESSAGES, PESTS_DM + other, 1, PEST.id + other, None, number % (7 * DAY))
    for number in range(pests_in_dm):
        yield Copy(GAMES[number % 2], DIRECT_MESSAGES, PESTS_DM, 1, PEST.id, None, 8 * DAY + number)
    for number in range(pests_on_a_server):
        yield seeding.numbered(0)._replace(game=GAMES[number % 2], first_user=PEST.id, ended_ago=8 * DAY + number)


@dataclass
class Trial:
    """What the others met while the pest did one thing."""

    times: list[float] = field(default_factory=list)
    """Milliseconds to each move's reply. One that got none counts with the time that it was waited for."""
    refused: int = 0
    """Moves that were refused, or not answered within Discord's three seconds."""
    megabytes: list[float] = field(default_factory=list)
    outcome: str = ""
    """What the pest got."""


class Others:
    """People who play Little Big Fish at a steady rate, however slowly the bot answers.

    If each waited for the reply before, a stall of the bot would show in a few moves only.
    """

    def __init__(self, bot: Rig) -> None:
        self._bot = bot
        self._waiting = deque(bot.fish)
        """The matches with no move in flight. Only those near the front are played."""

    async def play_during(self, action: Callable[[], Awaitable[str]]) -> Trial:
        """Until the action ends, and for SHORTEST_TRIAL seconds at least."""
        trial = Trial()
        began = time.perf_counter()
        sent = 0
        async with asyncio.TaskGroup() as tasks:
            pest = asyncio.ensure_future(action())
            while not pest.done() or sent < SHORTEST_TRIAL * MOVES_A_SECOND:
                tasks.create_task(self._move(trial))
                if sent % 10 == 0:
                    trial.megabytes.append(self._bot.megabytes())
                sent += 1
                await asyncio.sleep(began + sent / MOVES_A_SECOND - time.perf_counter())
        trial.outcome = pest.result()
        return trial

    async def _move(self, trial: Trial) -> None:
        while self._waiting:
            channel = self._waiting.popleft()
            began = time.perf_counter()
            try:
                click = await self._bot.move(channel)
                if not click:
                    continue  # That match is over.
                trial.times.append(milliseconds(click))
            except (MoveRefused, TimeoutError):
                trial.refused += 1
                trial.times.append(1000 * (time.perf_counter() - began))
            self._waiting.insert(GAMES_IN_PLAY, channel)
            return
        raise RuntimeError("The others have run out of games to play: raise --matches.")


class Pest:
    """The person, in their DM with the bot. Each action returns a few words on what came of it."""

    def __init__(self, bot: Rig) -> None:
        self._bot = bot
        self._discord = bot.discord
        self._dm = Channel(PESTS_DM, DIRECT_MESSAGES)
        self._discord.channels[self._dm.id] = self._dm
        self.files: list[list[Attachment]] = []
        """What each tap of the latest export brought, if it brought anything."""

    def match_ids(self) -> set[str]:
        assert self._bot.db
        sql = "SELECT match_id FROM players JOIN seats ON player = players.id WHERE user_id = ?"
        return {match_id for (match_id,) in self._bot.db.execute(sql, (PEST.id,))}

    def _is_stored(self) -> bool:
        assert self._bot.db
        return bool(self._bot.db.execute("SELECT 1 FROM players WHERE user_id = ?", (PEST.id,)).fetchall())

    def _tap(self, message: Message, action: str, times: int = 1) -> list[Interaction]:
        [custom_id] = buttons(message, action)
        return [self._discord.click(PEST, message, custom_id) for _ in range(times)]

    async def _finish(self, sent: list[Interaction]) -> str:
        """Wait until each has its answer, deferred or not. Returns a remark if some never do."""

        def is_over(interaction: Interaction) -> bool:
            if interaction.answered.is_set():
                return not interaction.deferred
            return time.perf_counter() - interaction.sent_at > self._discord.rest.answer_within

        with suppress(TimeoutError):
            await until(lambda: all(map(is_over, sent)), LONGEST_WAIT)
        unanswered = [each for each in sent if each.deferred or not each.answered.is_set()]
        return f"; {len(unanswered)} NEVER ANSWERED" if unanswered else ""

    async def export(self, taps: int) -> str:
        page = await self._discord.command(PEST, self._dm, "privacy").reply()
        self._discord.rejected.clear()
        began = time.perf_counter()
        sent = self._tap(page, "export", taps)
        remark = await self._finish(sent)
        seconds = time.perf_counter() - began
        while True:  # Further parts may come as follow-ups.
            before = [len(each.attachments) for each in sent]
            await asyncio.sleep(1)
            if before == [len(each.attachments) for each in sent]:
                break
        self.files = [each.attachments for each in sent if each.attachments]
        if too_large := self._discord.rejected[40005]:
            remark += f"; {too_large} UPLOADS OVER THE LIMIT"
        return f"{len(self.files)} of {taps} brought files, in {seconds:.1f} s{remark}"

    async def replay(self) -> str:
        return await self._keep_asking(lambda: self._discord.command(PEST, self._dm, "replay"))

    async def suggestions(self) -> str:
        """Typed text makes the bot search further back than none."""
        return await self._keep_asking(lambda: self._discord.autocomplete(PEST, self._dm, "replay", "match", "fish"))

    async def _keep_asking(self, ask: Callable[[], Interaction]) -> str:
        """Five times a second, about as fast as a person types."""
        sent = []
        for _ in range(5 * SHORTEST_TRIAL):
            sent.append(ask())
            await asyncio.sleep(0.2)
        remark = await self._finish(sent)
        served = [each for each in sent if each.choices or (each.original and buttons(each.original, "download"))]
        if not served:
            return f"NONE of {len(sent)} served{remark}"
        return f"{len(served)} of {len(sent)} served, the slowest in {max(map(milliseconds, served)):.0f} ms{remark}"

    async def start_a_game(self) -> Message:
        table = await self._discord.command(PEST, self._dm, "lbf start", computer="easy").reply()
        await until(lambda: buttons(table, "hint"))
        return table

    async def hints(self, table: Message, taps: int) -> str:
        sent = self._tap(table, "hint", taps)
        remark = await self._finish(sent)
        drawn = [each for each in sent if each.original is table]
        if not drawn or "⭐" not in table.text:
            return f"NO HINT{remark}"
        refusals = Counter(each.original.text for each in sent if each.original and each.original is not table)
        told = [f'{count} × "{text[:40]}"' for text, count in refusals.most_common(2)]
        return ", ".join([f"{len(drawn)} of {taps} drew the hint", *told]) + remark

    async def erase(self) -> str:
        page = await self._discord.command(PEST, self._dm, "privacy").reply()
        question = await self._tap(page, "erase")[0].reply()
        began = time.perf_counter()
        remark = await self._finish(self._tap(question, "confirm_erase"))
        with suppress(TimeoutError):
            await until(lambda: not self._is_stored(), LONGEST_WAIT - (time.perf_counter() - began))
        result = "NOT ERASED" if self._is_stored() else "erased"
        return f"{result} in {time.perf_counter() - began:.1f} s{remark}"


def _unpacked(file: Attachment) -> bytes:
    if file.name.endswith(".gz"):
        return gzip.decompress(file.data)
    if file.name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            return b"\n".join(archive.read(name) for name in archive.namelist())
    return file.data


def _describe_export(files: list[Attachment], match_ids: set[str]) -> str:
    named = {word.decode() for file in files for word in re.findall(rb"\b[0-9a-f]{12}\b", _unpacked(file))}
    sizes = " + ".join(f"{len(file.data) / 2**20:.2f}" for file in files)
    return f"{sizes} MiB, naming {len(named & match_ids):,} of {len(match_ids):,} matches"


async def _nothing() -> str:
    return ""


async def _try_everything(bot: Rig) -> tuple[Trial, dict[str, Trial]]:
    """The idle trial, and one for each of the pest's actions. Some of the idle one is taken before each of those."""
    pest = Pest(bot)
    others = Others(bot)
    match_ids = pest.match_ids()
    idle = Trial()
    trials = {}

    async def measure(name: str, action: Callable[[], Awaitable[str]]) -> None:
        calm = await others.play_during(_nothing)
        idle.times += calm.times
        idle.refused += calm.refused
        idle.megabytes = idle.megabytes or calm.megabytes
        trials[name] = await others.play_during(action)

    await measure("`/replay`", pest.replay)
    await measure("Its autocomplete", pest.suggestions)
    await measure("Hint, 70 taps at once", partial(pest.hints, await pest.start_a_game(), 70))
    for name, taps in (("Export", 1), ("Export, 40 taps at once", 40)):
        await measure(name, partial(pest.export, taps))
        if pest.files:
            trials[name].outcome += f": {_describe_export(pest.files[0], match_ids)}"
        await bot.restart()  # So that the next action meets neither this one's memory nor a limit on repeating it.
    await measure("Erase", pest.erase)
    return idle, trials


def _slowest_hundredth(trial: Trial) -> float:
    return quantiles(trial.times, n=100)[98]


async def run(folder: Path, live: int, finished: int) -> None:
    database = folder / "pest.db"
    await seeding.seed(database, population(live, finished))
    async with rig(folder, live, NO_SHAPES, database, rate_limits=True) as bot:
        database.unlink()
        idle, trials = await _try_everything(bot)
        report.heading(
            "The person uses", "Others' moves refused", "99th percentile", "Slowest", "Memory", "The person gets"
        )
        for name, trial in {"Nothing": idle, **trials}.items():
            slow = _slowest_hundredth(trial)
            report.row(
                name,
                f"{trial.refused} of {len(trial.times):,}",
                f"{slow:.1f} ms, {slow / _slowest_hundredth(idle):.2f} × idle",
                f"{max(trial.times):.0f} ms",
                f"{max(trial.megabytes):.0f} MB",
                trial.outcome,
            )

"""The run: storms that each end in a kill, lulls in which the tables must catch up, then every match to its end."""

import asyncio
import itertools
import math
import re
import signal
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.features.training.tries import PUZZLE, day_of
from bot.matches.model.match import Match
from bot.ui.routes import Action, Route
from tests.chaos import entrants, events, pairing, personal, seekers, tables
from tests.chaos.audit import SHORT_OUTAGE, Problem, audit, of_requests
from tests.chaos.ledger import Ledger
from tests.chaos.party import Loner, Party
from tests.chaos.solvers import Solver
from tests.chaos.weather import CALM, SQUALL, STORM, Weather
from tests.chaos.witness import Witness, routes_of
from tests.loopback import Discord, Guest, Message, Process, User, alive, until

LULL_EVERY = 25
PAIRINGS_TRIED = 6
PAIRING_EVERY = 5
BAD_DAY_EVERY = 4
"""Of so many storms, one begins with a short outage and one with a global 429."""
CHANNELS_FOR_EACH_CLUB = 20
PATIENCE = 90
"""Seconds: longer than the bot's back-off after three failures in a row."""
_MUST_END = f"ended_at IS NULL AND purpose IS NOT '{PUZZLE}'"
"""People walk away from puzzles."""


@dataclass
class Report:
    """What happened, and by kind what went wrong."""

    figures: Counter[str] = field(default_factory=Counter)
    problems: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def __str__(self) -> str:
        lines = [f"{count:>9,}  {name}" for name, count in sorted(self.figures.items())]
        lines += [f"FAILED, {kind} ({len(found)}), such as {found[0]}" for kind, found in self.problems.items()]
        return "\n".join(lines if self.problems else [*lines, "Every check passed."])


async def chaos(
    folder: Path, kills: int, clicks: int, seed: int, channels: int, delay: float = 0, outage: float = 100
) -> Report:
    async with Discord() as discord:
        discord.reply_delay = delay
        run = _Run(discord, Process(discord, folder), Random(seed), channels)
        await run.all(kills, clicks, outage)
        return run.report


class _Run:
    """One run. Of every five channels one is a guest place, and in two someone also practises.

    Seekers have servers of their own, the clubs, so that they join no party's lobby. One more server holds events,
    and another announces the puzzles.
    """

    def __init__(self, discord: Discord, bot: Process, rng: Random, channels: int) -> None:
        self.report = Report()
        self._figures = self.report.figures
        self._problems = self.report.problems
        self._discord = discord
        self._bot = bot
        self._rng = rng
        discord.add_sprites()
        self._witness = Witness(discord.emoji.values())
        self._weather = Weather(discord, Random(rng.random()), self._figures)
        self._parties: list[Party] = []
        self._loners: list[Loner] = []
        self._extra_clicks = 0
        self._workers: list[int] = []
        self._started_at_id = 0
        """Interactions with a lower id came before the bot was last started."""
        discord.watchers.append(self._witness.saw)
        guilds = [discord.add_guild() for _ in range(3)]
        guest_kinds = itertools.cycle(Guest)
        for number in range(channels):
            if number % 5 == 0:
                channel = discord.add_guest_channel(next(guest_kinds), discord.add_user("Installer"))
            else:
                channel = discord.add_channel(rng.choice(guilds))
            self._parties.append(Party(discord, channel, self._witness, Random(rng.random()), self._figures))
            if number % 5 < 2:
                self._loners.append(Loner(discord, channel, self._witness, Random(rng.random()), self._figures))
                discord.watchers.append(self._loners[-1].saw)
        self._parties += self._loners
        for _ in range(math.ceil(channels / CHANNELS_FOR_EACH_CLUB)):
            self._add_club()
        self._add_events()
        self._puzzle_channel = discord.add_channel(discord.add_guild())
        for game in ("lbf", "monster"):
            solver = Solver(discord, self._puzzle_channel, self._witness, Random(rng.random()), self._figures, game)
            self._parties.append(solver)

    def _add_club(self) -> None:
        guild_id = self._discord.add_guild()
        channels = [self._discord.add_channel(guild_id) for _ in range(2)]
        for name, channel in zip(seekers.NAMES, itertools.cycle(channels)):
            rng = Random(self._rng.random())
            self._parties.append(seekers.Seeker(self._discord, channel, self._witness, rng, self._figures, name))

    def _add_events(self) -> None:
        channel = self._discord.add_channel(self._discord.add_guild())
        people = [(entrants.Organiser, "Olga"), *((entrants.Entrant, name) for name in seekers.NAMES)]
        for kind, name in people:
            rng = Random(self._rng.random())
            self._parties.append(kind(self._discord, channel, self._witness, rng, self._figures, name))

    async def all(self, kills: int, clicks: int, outage: float) -> None:
        began = time.monotonic()
        async with self._bot:
            try:
                await self._come_up()
                for kill in range(1, kills + 1):
                    lull = kill == kills or kill % LULL_EVERY == 0
                    if kill % BAD_DAY_EVERY == 1:
                        await self._outage(self._rng.uniform(1, SHORT_OUTAGE - 2))
                    if kill % BAD_DAY_EVERY == 2:
                        await self._global_limit(self._rng.uniform(6, 9))
                    if lull or kill % PAIRING_EVERY == 0:
                        await self._await_a_pairing()
                    if kill == kills:
                        await self._outage_before_a_first_move(outage)
                    if lull:
                        await self._storm(clicks * (kill - 0.5) / kills)
                        await self._squall()
                    await self._storm(clicks * (kill + self._rng.random() * 0.5) / kills, then_kill=True)
                    await self._come_up()
                    if lull:
                        await self._lull()
                await self._finish()
            except TimeoutError:
                self._problems["stuck"].append(f"no progress in {PATIENCE} s")
            self._audit()
            self._workers += self._bot.children()
            if status := await self._bot.stop():
                self._problems["bad exit"].append(f"status {status}")
        await self._check_workers()
        self._problems["error logged"] += re.findall(r".* (?:ERROR|CRITICAL) .*|Traceback.*", self._bot.output)
        self._problems["own token in a guest place"] += self._discord.trespasses
        self._figures["most requests with the bot's token in a second"] = self._discord.limits.peak
        imposed = self._figures["global 429s: requests refused"] = self._discord.limits.refused["imposed"]
        self._figures["replies of 429 for a real limit"] = self._discord.limits.refused.total() - imposed
        self._figures["outages: requests failed"] = self._discord.failed_in_outages.total()
        if self._discord.limits.refused["global"]:
            self._problems["over the global limit"].append(f"{self._discord.limits.refused['global']} requests")
        self._problems["unknown route"] += self._discord.unknown_routes
        self.report.problems = {kind: found for kind, found in self._problems.items() if found}
        self._figures["seconds"] = round(time.monotonic() - began)

    async def _come_up(self) -> None:
        await self._bot.online()
        self._ledger = Ledger(self._bot.database)
        self._witness.on_news = self._check_news
        for match_id, revision in self._witness.highest.items():
            self._check_saved(match_id, revision, "lost in a kill")
        self._check_solves()
        await self._check_workers()

    def _check_solves(self) -> None:
        self._note(personal.of_solves(self._witness.solvers, personal.stored_solvers(self._ledger)))

    def _check_news(self, match_id: str, revision: int) -> None:
        self._check_saved(match_id, revision)
        if revision == 0:
            self._note(pairing.of_seats(self._ledger))

    def _note(self, problems: Iterable[Problem]) -> None:
        for kind, detail in problems:
            self._problems[kind].append(detail)

    def _check_saved(self, match_id: str, revision: int, problem: str = "shown but not saved") -> None:
        if (stored := self._ledger.revision(match_id)) < revision:
            self._problems[problem].append(f"{match_id}: revision {revision} was shown, and {stored} stored")

    async def _check_workers(self) -> None:
        with suppress(TimeoutError):
            await until(lambda: not alive(self._workers), 20)
        self._problems["worker outlived the bot"] += map(str, alive(self._workers))
        self._workers = []

    @asynccontextmanager
    async def _playing(self, clumsy: float = 0.15) -> AsyncIterator[None]:
        async def play(party: Party) -> None:
            while True:
                await party.step(clumsy)
                await asyncio.sleep(0)

        tasks = [asyncio.create_task(play(party)) for party in self._parties]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for result in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(result, Exception):
                    raise result

    async def _progress(self, done: Callable[[], object]) -> None:
        """Wait until `done`, for as long as any match keeps changing."""
        while not done():
            before = self._changes()
            try:
                await until(done, PATIENCE)
            except TimeoutError:
                if self._changes() == before:
                    raise

    def _changes(self) -> int:
        return self._ledger.read("SELECT total(version) FROM matches")[0][0]

    async def _storm(self, until_clicks: float, then_kill: bool = False) -> None:
        self._weather.level = STORM
        async with self._playing():
            await self._progress(lambda: self._figures["clicks"] - self._extra_clicks >= until_clicks)
            if then_kill:
                await self._kill()
        if then_kill:
            await self._restart()

    @asynccontextmanager
    async def _extra_storm(self) -> AsyncIterator[None]:
        """Its clicks bring no kill nearer."""
        self._weather.level = STORM
        clicks = self._figures["clicks"]
        async with self._playing():
            yield
        self._extra_clicks += self._figures["clicks"] - clicks

    async def _outage(self, seconds: float, after: float = 2) -> None:
        """Every request fails and no tap arrives, while the gateway stays up. First people play for `after` seconds."""
        async with self._extra_storm():
            await asyncio.sleep(after)
            began = time.time()
            self._discord.api_is_down = True
            await asyncio.sleep(seconds)
            self._discord.api_is_down = False
            self._witness.outages.append((began, time.time()))
        self._figures["outages"] += 1
        self._figures["outages: seconds"] += round(seconds)

    async def _outage_before_a_first_move(self, seconds: float) -> None:
        """Once an arena has paired someone. Nobody taps until their table is up, so no failure warns the bot."""
        sql = "SELECT 1 FROM matches WHERE ended_at IS NULL AND status = 'playing' AND cutoff AND organised"
        for _ in range(PAIRINGS_TRIED):
            self._weather.level = CALM
            await asyncio.sleep(6)  # An arena pairs every five seconds.
            if awaited := self._ledger.read(sql):
                break
            await self._await_a_pairing()
        self._figures["outages: first moves awaited as the longest began"] = len(awaited)
        await self._outage(seconds, after=0)

    async def _global_limit(self, seconds: float) -> None:
        """The bot must come through it by itself, so no kill follows until it has."""
        async with self._extra_storm():
            await asyncio.sleep(2)
            self._discord.limits.refuse_all_for(seconds)
            ends_at = time.time() + seconds
            with suppress(TimeoutError):
                await until(lambda: not any(of_requests(ends_at, self._weather.last_request_at)), seconds + PATIENCE)
        self._note(of_requests(ends_at, self._weather.last_request_at))
        self._figures["global 429s"] += 1

    async def _await_a_pairing(self) -> None:
        """Between two kills an arena seldom has the time to pair anyone."""
        async with self._extra_storm():
            await until(lambda: events.have_all_begun(self._ledger), 2 * PATIENCE)
            games = events.count_arena_games(self._ledger)
            with suppress(TimeoutError):
                await until(lambda: events.count_arena_games(self._ledger) > games, PATIENCE / 3)

    async def _kill(self) -> None:
        """The ledger is closed first, so that the next bot is the one to recover the write-ahead log."""
        self._workers = self._bot.children()
        self._figures["workers at a kill"] += len(self._workers)
        self._witness.on_news = lambda match_id, revision: None
        self._ledger.close()
        await asyncio.sleep(self._rng.uniform(0.02, 0.1))
        if await self._bot.stop(signal.SIGKILL) != -signal.SIGKILL:
            self._problems["bad exit"].append("the bot ended by itself")
        self._figures["kills"] += 1

    async def _restart(self) -> None:
        self._discord.gateway.forget_sessions()
        await until(lambda: not self._discord.in_flight)
        self._started_at_id = self._discord.new_id()
        self._bot.start()
        if self._rng.random() < 0.1:
            logins = self._discord.bot_requests["GET users/@me"]
            await until(lambda: self._discord.bot_requests["GET users/@me"] > logins, PATIENCE)
            await asyncio.sleep(self._rng.uniform(0, 0.2))
            await self._bot.stop(signal.SIGKILL)
            self._figures["further kills during start-up"] += 1
            await self._restart()

    async def _squall(self) -> None:
        """Last clicks whose replies land out of order, with no later click to put the table right."""
        self._weather.level = SQUALL
        await asyncio.gather(*(party.step(clumsy=1) for party in self._parties))
        await asyncio.gather(*(party.overtake(self._weather.hold) for party in self._parties))
        await self._lull()

    async def _lull(self) -> None:
        """With no more faults and no more moves, every screen must come to show its match, and features catch up."""
        self._weather.level = CALM
        self._figures["lulls"] += 1
        await until(lambda: not self._discord.in_flight, PATIENCE)
        with suppress(TimeoutError):
            await until(lambda: not self._problems_of_features(), PATIENCE)
        self._note(self._problems_of_features())
        deadline = time.monotonic() + PATIENCE
        behind = self._matches_on_show()
        while behind := [match for match in behind if not tables.shows(self._screen_of(match), match)]:
            if time.monotonic() > deadline:
                self._problems["table left behind"] += [
                    f"{match.id} ({match.place.kind}): revision {match.revision}" for match in behind
                ]
                return
            taps = [self._tap(match) for match in behind if self._is_out_of_reach(match)]
            await asyncio.gather(asyncio.sleep(0.5 if taps else 0.05), *taps)
            behind = [again for match in behind for again in self._ledger.matches("id = ?", match.id)]

    def _problems_of_features(self) -> list[Problem]:
        return [
            *pairing.problems(self._discord, self._ledger),
            *events.problems(self._discord, self._ledger),
            *personal.of_dms(self._discord.dms.values()),
            *personal.of_announcements(self._puzzle_channel, day_of(time.time())),
        ]

    def _matches_on_show(self) -> list[Match]:
        """Away from the bot's own channels, or in a deleted thread, a match that has ended is looked at no more."""
        matches = self._ledger.matches(f"place_kind = 'channel' OR {_MUST_END}")
        matches = [match for match in matches if match.live or match.place.channel_id in self._discord.channels]
        return [match for match in matches if not match.is_private or self._is_in_its_panel(match)]

    def _loner_of(self, match: Match) -> Loner:
        return next(loner for loner in self._loners if match.seat_of(loner.user.id) is not None)

    def _is_in_its_panel(self, match: Match) -> bool:
        panel = self._loner_of(match).panel
        return panel is not None and routes_of(panel)[0].match_id == match.id

    def _screen_of(self, match: Match) -> Message | None:
        return self._loner_of(match).panel if match.is_private else tables.table_of(self._discord, match)

    def _is_out_of_reach(self, match: Match) -> bool:
        """Whether only a token could edit its screen, and this run of the bot cannot be sure to have had one."""
        if match.place.bot_can_post:
            return False
        screen = self._screen_of(match)
        for interaction in reversed(self._discord.interactions.values()):
            if interaction.id < self._started_at_id:
                break
            if screen and interaction.original is screen and interaction not in self._weather.spoiled:
                return False
        return True

    async def _tap(self, match: Match) -> None:
        self._figures["taps to give a token"] += 1
        if match.is_private:
            loner = self._loner_of(match)
            self._discord.click(loner.user, loner.panel, str(Route(Action.HAND, match.id, match.revision)))
        else:
            party = next(party for party in self._parties if party.channel.id == match.place.channel_id)
            seat = next(seat for seat in match.seats if seat.is_person)
            await party.nudge(User(seat.user_id, seat.name), self._screen_of(match))

    async def _finish(self) -> None:
        """With Discord well again, every click must be answered, however busy the machine."""
        await until(lambda: self._discord.gateway.online, PATIENCE)
        self._discord.rest.answer_within = 30
        unanswered = self._figures["unanswered"]
        for party in self._parties:
            party.finishing = True
        async with self._playing(clumsy=0):
            await self._progress(self._is_all_played)
        if self._figures["unanswered"] > unanswered:
            self._problems["unanswered in calm weather"].append(f"{self._figures['unanswered'] - unanswered} clicks")
        await self._lull()

    def _is_all_played(self) -> bool:
        sql = f"SELECT 1 FROM matches WHERE {_MUST_END} UNION ALL SELECT 1 FROM events WHERE outcome IS NULL"
        return not self._ledger.read(sql)

    def _audit(self) -> None:
        matches = self._ledger.matches()
        figures = self._figures
        for match in matches:
            log = self._ledger.log(match.id)
            self._note(audit(match, log, self._witness))
            if match.purpose == PUZZLE:
                figures["puzzles: tries"] += 1
                continue
            if match.ending == "gone":
                self._problems["lost with its thread"].append(match.id)
            if match.live:
                self._problems["match never ended"].append(f"{match.id}: {match.status} at {match.revision}")
            figures[f"matches of {match.game}"] += 1
            figures[f"matches in a place of kind {match.place.kind}"] += 1
            figures[f"matches at the {match.clock.pace} pace"] += 1
            figures["matches that were found"] += match.found
            figures["matches that were found and played to their end"] += match.found and match.ending == "played"
            figures[f"matches ended: {match.ending}"] += 1
            figures[f"matches with {len(match.seats)} seats"] += 1
            figures["matches with a computer"] += any(seat.computer for seat in match.seats)
            figures.update(f"log rows: {kind}" for _, _, kind, _ in log)
        self._count_threads()
        self._count_events()
        self._check_solves()
        self._count_dms_and_puzzles()
        sights = [sight for each in self._witness.sights.values() for sight in each.values()]
        figures["cards seen and checked"] = sum(len(sight.cards) for sight in sights)
        figures["held values seen and checked"] = sum(len(sight.holdings) for sight in sights)
        for spare in tables.spares(self._discord, matches):
            figures["spare tables in guest places" if spare.channel.guest else "spare tables"] += 1
        self._problems["hidden card shown"] += self._witness.stray_cards
        self._problems["database damaged"] += [
            r[0] for r in self._ledger.read("PRAGMA integrity_check") if r[0] != "ok"
        ]
        self._ledger.close()

    def _count_dms_and_puzzles(self) -> None:
        figures = self._figures
        figures["DMs: people on By DM"] = len(self._ledger.read("SELECT 1 FROM own_settings WHERE pings = 'dm'"))
        figures["DMs: standing"] = sum(len(each.posts) for each in self._discord.dms.values())
        figures["puzzles: solves shown"] = len(self._witness.solvers)
        figures["puzzles: announcements"] = len(personal.announcements(self._puzzle_channel))
        [(wrong, hinted)] = self._ledger.read("SELECT total(wrong_tries), total(hinted) FROM puzzles")
        figures["puzzles: wrong tries"] = round(wrong)
        figures["puzzles: people who took a hint"] = round(hinted)

    def _count_events(self) -> None:
        for kind, outcome in self._ledger.read("SELECT kind, outcome FROM events"):
            self._figures[f"{kind}s ended: {outcome}"] += 1
        results = """SELECT kind FROM events JOIN event_games ON event_id = events.id
                     JOIN matches ON matches.id = match_id WHERE status = 'finished'"""
        self._figures.update(f"{kind} games with a result" for (kind,) in self._ledger.read(results))

    def _count_threads(self) -> None:
        """A spare is one that Discord made and the bot was not told of. A kill can leave one too."""
        threads = self._discord.threads
        unconfirmed = [threads[number] for number in self._weather.unconfirmed_threads]
        self._figures["threads"] = len(threads)
        self._figures["spare threads reused after a 5xx"] = len([t for t in unconfirmed if not pairing.is_empty(t)])
        self._figures["spare threads archived"] = len([t for t in threads if pairing.is_empty(t) and t.archived])

"""The review of a finished game: its graph, its turning points, and playing on from one."""

from functools import partial

from cachetools import LRUCache
from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.feature import Feature
from bot.features.training import departures, review, store
from bot.features.training.buttons import MissedWin, TrainingAction, TryFrom
from bot.features.training.exercises import Exercises
from bot.features.training.tries import MISSED_WIN, ReviewPage, Try, checksum
from bot.gateway.messages import acknowledge, replace_private, send_private, think_privately
from bot.matches.actions.turns import DEFAULT_LEVEL
from bot.matches.model.kinds import Purpose
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import PublicMatch, Scene, public, scene
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.ui.games import GAME_UIS
from bot.ui.routes import Route
from bot.ui.screen import Screen
from bot.ui.table.table import Caption
from rules_engine import ai
from rules_engine.ai.reviewing import MAX_SECONDS, Analysis
from rules_engine.puzzles import Theme
from rules_engine.puzzles.fish import MAX_TURNS


class Reviewing(Cog, Feature):
    """Reviews games in the background worker, so that no live game's computer waits. Reviews are not stored."""

    def __init__(self, services: Services, exercises: Exercises) -> None:
        super().__init__(services)
        self._analyses: LRUCache[str, Analysis] = LRUCache(100)
        self.exercises = exercises

    async def caption(self, match: PublicMatch) -> Caption | None:
        if match.purpose != Purpose.RETRY:
            return None
        return partial(review.try_caption, await store.try_in(self.db, match.id))

    async def source_match(self, match: PublicMatch) -> PublicMatch | None:
        if match.purpose not in (Purpose.RETRY, MISSED_WIN):
            return None
        tried = await store.try_in(self.db, match.id)
        if tried is None or tried.source is None:
            return None
        try:
            return public(await self.matches.get(tried.source.match_id))
        except Refusal:  # The game has been deleted.
            return None

    async def _reviewable(self, interaction: Interaction, route: Route) -> tuple[Match, Progress]:
        match, history = await self.finished_match(interaction, route.match_id)
        if GAME_UIS[match.game].describe is None:
            raise Refusal("unknown_button")
        return match, history

    async def _analysis(self, match: Match, history: Progress) -> Analysis:
        """Analyse the game, unless that is cached. If others wait for the worker, each gets a share of the time."""
        analysis = self._analyses.get(match.id)
        if analysis is None:
            seconds = MAX_SECONDS / (1 + self.delivery.worker.pool.pending_calls)
            analysis = await self.delivery.worker.call(ai.analyse, history.anchor, history.moves, seconds)
            winners = [number for number, seat in enumerate(match.seats) if seat.place == 1]
            analysis = self._analyses[match.id] = departures.adjust_for_departures(analysis, history, winners)
        return analysis

    @button(TrainingAction.REVIEW)
    async def review(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        with self.delivery.worker.limited_for(interaction.user.id):
            await think_privately(interaction)
            analysis = await self._analysis(match, history)
            mistakes = review.turning_points(analysis, match.original_seat_of(interaction.user.id))
            graph = review.graph(public(match), analysis, mistakes, self.options_for(interaction))
            drawn = await self.delivery.worker.call(graph.draw, *graph.arguments)
        await send_private(interaction, graph.caption, ("review.png", drawn), graph.alt_text)
        if mistakes:
            await send_private(interaction, self._page(interaction, match, history, analysis, 0))

    @button(TrainingAction.TURNING_POINT)
    async def turning_point(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        with self.delivery.worker.limited_for(interaction.user.id):
            await acknowledge(interaction)
            analysis = await self._analysis(match, history)
        page = route.optional(int) or 0
        self.delivery.panels.stop_updating(interaction)
        await replace_private(interaction, self._page(interaction, match, history, analysis, page))

    def _page(self, interaction: Interaction, match: Match, history: Progress, analysis: Analysis, page: int) -> Screen:
        options = self.options_for(interaction)
        reader = match.original_seat_of(interaction.user.id)
        mistakes = review.turning_points(analysis, reader)
        if not mistakes:
            return [options.words("review.no_mistakes")]
        page = min(page, len(mistakes) - 1)
        before = _scene_at(match, history, mistakes[page].index, reader)
        return review.turning_point(before, analysis, mistakes, page, options)

    @button(TrainingAction.TRY_IT)
    async def try_it(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        played, page, better = TryFrom.read(route.argument)
        wanted = _try_at(match, history, played, page, Purpose.RETRY)._replace(advice=better)
        level = next((seat.computer for seat in match.seats if seat.computer), None) or DEFAULT_LEVEL
        begun = await self.exercises.begin(person(interaction.user), wanted, level)
        async with self.matches.changing(begun.id) as retry:
            for number, seat in enumerate(match.seats):
                if seat.computer and retry.seats[number].computer:
                    retry.change_seat(number, computer=seat.computer)
        await self.delivery.show_panel(interaction, retry)

    @button(TrainingAction.MISSED_WIN)
    async def missed_win(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        played, turns, page = route.read(MissedWin)
        wanted = _try_at(match, history, played, page, MISSED_WIN)._replace(puzzle_count=turns, theme=Theme.MISSED_WIN)
        is_own_turn = history.until(played).state.turn == match.original_seat_of(interaction.user.id)
        if not 1 <= turns <= MAX_TURNS or not is_own_turn:
            raise Refusal("unknown_button")
        with self.delivery.worker.limited_for(interaction.user.id):
            await acknowledge(interaction)
            if not await self.exercises.can_be_solved(wanted, moves=[]):
                raise Refusal("no_sure_win")
        await self.show_guided(interaction, await self.exercises.resume_or_begin(person(interaction.user), wanted))


def _try_at(match: Match, history: Progress, played: int, page: int, purpose: str) -> Try:
    then = history.until(played)
    if then.state.outcome or then.state.chances():
        raise Refusal("unknown_button")
    position = str(then.state)
    memory = tuple(sorted(scene(match, None, then).memory))
    return Try(match.game, purpose, checksum(position), position, memory=memory, source=ReviewPage(match.id, page))


def _scene_at(match: Match, history: Progress, played: int, reader: int | None) -> Scene:
    """Return the scene after `played` moves, as the seat to move knew it. It says "you" only to that seat's player."""
    then = history.until(played)
    then.trim()
    mover = then.state.turn
    position = scene(match.before_its_end(departures.gone_by(history.departures, played)), mover, then)
    return position if mover == reader else position._replace(seat=None)

"""The review of a finished game: its graph, its turning points and all its turns."""

from functools import partial

from cachetools import LRUCache
from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.feature import Feature
from bot.features.training import all_turns, departures, review, store
from bot.features.training.buttons import MissedWin, TrainingAction
from bot.features.training.exercises import Exercises
from bot.features.training.tries import MISSED_WIN, ReviewPage, Try, checksum
from bot.gateway.messages import acknowledge, replace_private, send_private, think_privately
from bot.matches.model.kinds import BoardPurpose, Purpose
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import PublicMatch, Scene, public, scene
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.ui.games import GAME_UIS
from bot.ui.routes import Route
from bot.ui.screen import Screen
from rules_engine import ai
from rules_engine.ai.reviewing import MAX_SECONDS, Analysis
from rules_engine.puzzles import Theme
from rules_engine.puzzles.fish import MAX_TURNS

PAGES = Limit("too_often", 60, 60)


class Reviewing(Cog, Feature):
    """Reviews games in the background worker, so that no live game's computer waits. Reviews are not stored."""

    def __init__(self, services: Services, exercises: Exercises) -> None:
        super().__init__(services)
        self._analyses: LRUCache[str, Analysis] = LRUCache(100)
        self.exercises = exercises

    async def source_match(self, match: PublicMatch) -> PublicMatch | None:
        if match.purpose not in (Purpose.RETRY, BoardPurpose.EXPLORE, MISSED_WIN):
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

    async def _analysis_for_page(self, interaction: Interaction, match: Match, history: Progress) -> Analysis:
        """Return the analysis. Turning a page counts as slow work only if the game has to be analysed again."""
        self.limiter.spend(PAGES, interaction.user.id)
        if analysis := self._analyses.get(match.id):
            return analysis
        with self.delivery.worker.limited_for(interaction.user.id):
            await acknowledge(interaction)
            return await self._analysis(match, history)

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
        await send_private(interaction, self._page(interaction, match, history, analysis, 0))

    @button(TrainingAction.TURNING_POINT)
    async def turning_point(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        analysis = await self._analysis_for_page(interaction, match, history)
        page = route.optional(int) or 0
        self.delivery.panels.stop_updating(interaction)
        await replace_private(interaction, self._page(interaction, match, history, analysis, page))

    def _page(self, interaction: Interaction, match: Match, history: Progress, analysis: Analysis, page: int) -> Screen:
        options = self.options_for(interaction)
        reader = match.original_seat_of(interaction.user.id)
        mistakes = review.turning_points(analysis, reader)
        if not mistakes:
            return review.without_mistakes(public(match), options)
        page = min(page, len(mistakes) - 1)
        before = _scene_at(match, history, mistakes[page].index, reader)
        return review.turning_point(before, analysis, mistakes, page, options)

    @button(TrainingAction.ALL_TURNS)
    async def all_turns(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        analysis = await self._analysis_for_page(interaction, match, history)
        scene_at = partial(_scene_at, match, history, reader=None)
        options = await self.options_for_match(interaction, match)
        await replace_private(interaction, all_turns.draw(public(match), analysis, route.value(int), scene_at, options))

    @button(TrainingAction.MISSED_WIN)
    async def missed_win(self, interaction: Interaction, route: Route) -> None:
        match, history = await self._reviewable(interaction, route)
        missed = route.read(MissedWin)
        turns = missed.turns
        then = history.until(missed.moves_played)
        is_own_turn = then.state.turn == match.original_seat_of(interaction.user.id)
        if not 1 <= turns <= MAX_TURNS or not is_own_turn or then.state.outcome or then.state.chances():
            raise Refusal("unknown_button")
        position = str(then.state)
        memory = tuple(sorted(scene(match, None, then).memory))
        wanted = Try(match.game, MISSED_WIN, checksum(position), position, turns, 0, Theme.MISSED_WIN, memory)
        wanted = wanted._replace(source=ReviewPage(match.id, missed.page))
        with self.delivery.worker.limited_for(interaction.user.id):
            await acknowledge(interaction)
            if not await self.exercises.can_be_solved(wanted, moves=[]):
                raise Refusal("no_sure_win")
        await self.show_guided(interaction, await self.exercises.resume_or_begin(person(interaction.user), wanted))


def _scene_at(match: Match, history: Progress, played: int, reader: int | None) -> Scene:
    """Return the scene after `played` moves, as the seat to move knew it. It says "you" only to that seat's player."""
    then = history.until(played)
    then.trim()
    mover = then.state.turn
    position = scene(match.before_its_end(departures.gone_by(history.departures, played)), mover, then)
    return position if mover == reader else position._replace(seat=None)

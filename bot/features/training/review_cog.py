"""The review of a finished game: its graph, its turning points, and playing on from one."""

from discord import Interaction

from bot.cogs.base import Cog, Services, button, person
from bot.display.messages import replace_private, send_private, think_privately
from bot.features.training import review
from bot.features.training.buttons import Train
from bot.matches import private
from bot.matches.errors import Refusal
from bot.matches.kinds import Purpose
from bot.matches.match import Match
from bot.matches.progress import Progress
from bot.matches.scene import Scene, public, scene
from bot.matches.turns import DEFAULT_LEVEL
from bot.recent import Recent
from bot.ui.games import FACES
from bot.ui.routes import Route
from bot.ui.screen import Screen
from rules_engine import ai
from rules_engine.ai.reviewing import MAX_SECONDS, Analysis


class Reviewing(Cog):
    """A review is worked out in the studio, so it never delays a live game's computer. It is not stored."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._analyses: Recent[str, Analysis] = Recent(100)
        self.display.looks.add_ons.append(review.ReviewButton())

    async def _reviewable(self, interaction: Interaction, route: Route) -> tuple[Match, Progress]:
        match, whole = await self.finished_match(interaction, route.match_id)
        if FACES[match.game].describe is None:
            raise Refusal("unknown_button")
        return match, whole

    async def _analysis(self, match: Match, whole: Progress) -> Analysis:
        """When others are waiting for the studio, each review gets a share of the time."""
        analysis = self._analyses.get(match.id)
        if analysis is None:
            seconds = MAX_SECONDS / (1 + self.display.studio.pool.questions)
            analysis = await self.display.studio.call(ai.analyse, whole.anchor, whole.moves, seconds)
            self._analyses[match.id] = analysis
        return analysis

    @button(Train.REVIEW)
    async def review(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self._reviewable(interaction, route)
        with self.display.studio.booked_by(interaction.user.id):
            await think_privately(interaction)
            analysis = await self._analysis(match, whole)
            mistakes = review.turning_points(analysis, match.original_seat_of(interaction.user.id))
            graph = review.graph(public(match), analysis, mistakes, self.look(interaction))
            drawn = await self.display.studio.draw(graph)
        await send_private(interaction, graph.caption, ("review.png", drawn), graph.alt_text)
        if mistakes:
            await send_private(interaction, self._page(interaction, match, whole, analysis, 0))

    @button(Train.TURNING_POINT)
    async def turning_point(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self._reviewable(interaction, route)
        with self.display.studio.booked_by(interaction.user.id):
            await interaction.response.defer()
            analysis = await self._analysis(match, whole)
        page = route.optional(int) or 0
        await replace_private(interaction, self._page(interaction, match, whole, analysis, page))

    def _page(self, interaction: Interaction, match: Match, whole: Progress, analysis: Analysis, page: int) -> Screen:
        look = self.look(interaction)
        mistakes = review.turning_points(analysis, match.original_seat_of(interaction.user.id))
        if not mistakes:
            return [look.words("review.no_mistakes")]
        page = min(page, len(mistakes) - 1)
        return review.turning_point(_as_it_stood(match, whole, mistakes[page].index), analysis, mistakes, page, look)

    @button(Train.TRY_IT)
    async def try_it(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self._reviewable(interaction, route)
        then = whole.until(route.value(int))
        if then.state.outcome or then.state.chances():
            raise Refusal("unknown_button")
        level = next((seat.computer for seat in match.seats if seat.computer), None) or DEFAULT_LEVEL
        start = Progress(then.state, memory=scene(match, None, then).memory)
        retry = await private.begin(self.matches, person(interaction.user), match.game, Purpose.RETRY, level, start)
        await self.display.show_panel(interaction, retry)


def _as_it_stood(match: Match, whole: Progress, played: int) -> Scene:
    """From the seat that was to move."""
    then = whole.until(played)
    then.trim()
    return scene(match.before_its_end(), then.state.turn, then)

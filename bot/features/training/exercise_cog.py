"""`/learn`, and the reply to each move of a lesson or a puzzle. Each try is a private match, in the caller's panel."""

from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, person
from bot.feature import Feature
from bot.features.training import puzzle_screens, screens
from bot.features.training.announcements import Announcements
from bot.features.training.buttons import LessonStep, TrainingAction
from bot.features.training.exercises import Exercises, awaits_solver
from bot.features.training.tries import GUIDED, LESSON, PUZZLE
from bot.gateway.messages import acknowledge, replace_private
from bot.matches.model.match import Match
from bot.matches.model.scene import PublicMatch, public
from bot.services import Services
from bot.store.matches import NO_SERVER
from bot.ui.menus import start_menus
from bot.ui.routes import Route
from bot.ui.table.table import Caption, Overlay
from rules_engine import lessons


class Exercising(Cog, Feature):
    """Runs `/learn`, and answers each move of a lesson or a puzzle once the core has played it."""

    guided_purposes = GUIDED

    def __init__(self, services: Services, exercises: Exercises, announcements: Announcements) -> None:
        super().__init__(services)
        self.exercises = exercises
        self._announcements = announcements

    async def caption(self, match: PublicMatch) -> Caption | None:
        if match.purpose not in GUIDED:
            return None
        tried = await self.exercises.try_in(match)
        user_id = max(seat.user_id or 0 for seat in match.seats)
        if match.purpose == LESSON:
            ends_the_last = not match.playing and tried.task + 1 >= len(lessons.LESSONS[match.game])
            waiting = await self._game_that_waits(user_id, match.game) if ends_the_last else None
            return partial(screens.lesson_caption, tried, waiting)
        return partial(puzzle_screens.caption, await self.exercises.status_of(user_id, tried))

    async def _game_that_waits(self, user_id: int, game: str) -> PublicMatch | None:
        """Return the person's newest match of this game that has a table, or first one in which it is their turn."""
        theirs = [each for each in await self.matches.of_person(user_id) if each.game == game and each.posted.table_id]
        return public(max(theirs, key=lambda each: (each.is_turn_of(user_id), each.created_at))) if theirs else None

    async def answer_guided(self, interaction: Interaction, match: Match, remark: str | None) -> None:
        """Reply with the panel, once the try so far has been judged and answered."""
        solver = person(interaction.user)
        guild_id = interaction.guild_id or NO_SERVER
        with self.limiter.one_at_a_time("solver", solver.user_id):
            tried = await self.exercises.try_in(match)
            is_judged = awaits_solver(match, tried)
            if is_judged:
                await acknowledge(interaction)
            match = await self.exercises.respond(match, tried, self.clock.wall(), solver, guild_id)
        if is_judged and match.purpose == PUZZLE and not match.playing:
            self._announcements.check(guild_id)
        await self.delivery.show_panel(interaction, match, overlay=Overlay(remark=remark))

    @command()
    @app_commands.choices(game=choices("{}.name", lessons.LESSONS))
    async def learn(self, interaction: Interaction, game: str | None = None) -> None:
        await self._teach(interaction, LessonStep(game))

    @button(TrainingAction.LEARN)
    async def learn_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._teach(interaction, route.read(LessonStep))

    async def _teach(self, interaction: Interaction, step: LessonStep) -> None:
        if step.game is None:
            options = self.options_for(interaction)
            question = options.words("learn.which")
            menu = start_menus.which_game(question, lessons.LESSONS, TrainingAction.LEARN, LessonStep, options)
            await replace_private(interaction, menu)
            return
        match = await self.exercises.lesson(person(interaction.user), step.game, step.number)
        await self.answer_guided(interaction, match, remark=None)

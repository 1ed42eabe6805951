"""`/learn` and `/puzzle`. Each try is a private match, in the caller's own panel."""

from datetime import date
from functools import partial
from typing import cast

from discord import Interaction, app_commands

from bot.cogs.base import Cog, Services, button, choices, command, person
from bot.cogs.records import Records
from bot.display.messages import acknowledge, replace_private
from bot.features.training import screens, store
from bot.features.training.buttons import LessonStep, Train
from bot.features.training.exercises import Exercises, awaits_solver
from bot.features.training.tries import LESSON, PUZZLE, Grade, Try, day_of
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.progress import Progress
from bot.matches.scene import PublicMatch, scene
from bot.ui import hub, table
from bot.ui.routes import Route
from bot.ui.screen import Screen, lines
from bot.ui.table import Caption, Overlay
from rules_engine import lessons, parse
from rules_engine.puzzles.collection import GAME_NAMES


class Exercising(Cog):
    """The commands and their buttons. The core plays each move, and then leaves the reply to `_show`."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.exercises = Exercises(self.db, self.matches, self.display.studio)
        self.display.looks.add_ons.append(screens.WaysIn())
        cast(Records, self.client.get_cog("Records")).sections.append(self._in_stats)
        for purpose in (LESSON, PUZZLE):
            services.guides[purpose] = self._show
            self.display.looks.captions[purpose] = self._caption

    async def _in_stats(self, interaction: Interaction, user_id: int) -> Screen:
        """Puzzles are nobody else's business."""
        if user_id != interaction.user.id or not (solved := await store.count_solved(self.db, user_id)):
            return []
        streak = await store.streak(self.db, user_id, day_of(self.clock.wall()).toordinal())
        return [screens.in_stats(solved, streak, self.look(interaction))]

    async def _caption(self, match: PublicMatch) -> Caption:
        return partial(screens.caption, await self.exercises.try_in(match))

    async def _show(self, interaction: Interaction, match: Match, remark: str | None = None) -> None:
        """Reply with the panel, once the try so far has been judged and answered."""
        user_id = interaction.user.id
        with self.limiter.one_at_a_time("solver", user_id):
            tried = await self.exercises.try_in(match)
            if awaits_solver(match, tried):
                await acknowledge(interaction)
            match = await self.exercises.respond(match, tried, self.clock.wall())
        tried = await self.exercises.try_in(match)
        if match.purpose == PUZZLE and (tried.grade == Grade.RIGHT or not match.revision):
            record = await self.exercises.record(user_id, tried, self.clock.wall())
            remark = lines(remark, screens.record_line(record, self.look(interaction)))
        await self.display.show_panel(interaction, match, overlay=Overlay(remark=remark))

    @command()
    @app_commands.choices(game=choices("{}.name", lessons.LESSONS))
    async def learn(self, interaction: Interaction, game: str | None = None) -> None:
        await self._teach(interaction, LessonStep(game))

    @button(Train.LEARN)
    async def learn_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._teach(interaction, route.read(LessonStep))

    async def _teach(self, interaction: Interaction, step: LessonStep) -> None:
        if step.game is None:
            look = self.look(interaction)
            menu = hub.which_game(look.words("learn.which"), lessons.LESSONS, Train.LEARN, LessonStep, look)
            await replace_private(interaction, menu)
            return
        await self._show(interaction, await self.exercises.lesson(person(interaction.user), step.game, step.number))

    @command()
    @app_commands.choices(game=choices("{}.name", GAME_NAMES))
    async def puzzle(self, interaction: Interaction, game: str | None = None) -> None:
        await self._set_puzzle(interaction, game, day_of(self.clock.wall()))

    @button(Train.PUZZLE)
    async def puzzle_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._set_puzzle(interaction, route.optional(str), day_of(self.clock.wall()))

    @button(Train.RETRY_PUZZLE)
    async def retry_puzzle(self, interaction: Interaction, route: Route) -> None:
        """The same puzzle, if midnight has only just passed. Any older one gives way to today's."""
        now = self.clock.wall()
        match = await self.matches.get(route.match_id)
        tried = await self.exercises.try_in(match)
        is_recent = match.purpose == PUZZLE and tried.still_counts(now)
        await self._set_puzzle(interaction, match.game, tried.day if is_recent else day_of(now))

    async def _set_puzzle(self, interaction: Interaction, game: str | None, day: date) -> None:
        if game is None:
            look = self.look(interaction)
            menu = hub.which_game(look.words("puzzle.which"), GAME_NAMES, Train.PUZZLE, str, look)
            await replace_private(interaction, menu)
            return
        if game not in GAME_NAMES:
            raise Refusal("unknown_button")
        await self._show(interaction, await self.exercises.puzzle(person(interaction.user), game, day))

    async def _own_puzzle(self, interaction: Interaction, route: Route) -> tuple[Match, Try]:
        match = await self.matches.get(route.match_id)
        match.require_seat(interaction.user.id)
        if match.purpose != PUZZLE:
            raise Refusal("unknown_button")
        return match, await self.exercises.try_in(match)

    @button(Train.SHARE_PUZZLE)
    async def share_puzzle(self, interaction: Interaction, route: Route) -> None:
        _, tried = await self._own_puzzle(interaction, route)
        if tried.grade != Grade.RIGHT:
            raise Refusal("unknown_button")
        record = await self.exercises.record(interaction.user.id, tried, self.clock.wall())
        await self.share(interaction, partial(screens.shared_result, interaction.user.display_name, tried, record))

    @button(Train.GIVE_UP)
    async def give_up(self, interaction: Interaction, route: Route) -> None:
        with self.limiter.one_at_a_time("solver", interaction.user.id):
            await interaction.response.defer()
            match, tried = await self._own_puzzle(interaction, route)
            match, moves = await self.exercises.give_up(match, tried)
        look = self.look(interaction)
        seat = match.people[0]
        start = parse(tried.puzzle.position)
        first = scene(match.before_its_end(), seat, Progress(start))._replace(hint=tuple(moves))
        solved = scene(match, seat, Progress(start, moves))
        await replace_private(interaction, screens.solution(table.around_board(first, look), solved, look))

"""Playing alone: practice, lessons and puzzles. Each is a private match, in the caller's own panel."""

from datetime import date

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, known_game, person, translatable
from bot.cogs.opening import LEVEL_CHOICES
from bot.display.messages import replace_private
from bot.matches import private
from bot.matches.errors import Refusal
from bot.matches.exercises import day_of, is_outdated, puzzle_of, still_counts
from bot.matches.kinds import Purpose
from bot.matches.progress import Progress
from bot.matches.scene import public, scene
from bot.ui import exercises, hub, table
from bot.ui.arguments import GameChoice, LessonStep, PracticeChoice
from bot.ui.routes import Action, Route
from rules_engine import GAMES, lessons, parse
from rules_engine.ai import Level
from rules_engine.puzzles.collection import GAME_NAMES


class Practising(Cog):
    """`/practice`, `/learn` and `/puzzle`, with their buttons."""

    @command()
    @app_commands.describe(game=translatable("option.game"), computer=translatable("option.computer"))
    @app_commands.choices(game=choices("{}.name", GAMES), computer=LEVEL_CHOICES)
    async def practice(self, interaction: Interaction, game: str | None = None, computer: str | None = None) -> None:
        level = Level(computer) if computer else None
        if game is None and (latest := await private.latest(self.matches, interaction.user.id, private.PRACTICES)):
            game = latest.game
        await self.practise(interaction, PracticeChoice(game, level))

    @button(Action.PRACTICE)
    async def practice_tapped(self, interaction: Interaction, route: Route) -> None:
        await self.practise(interaction, route.read(PracticeChoice))

    async def practise(self, interaction: Interaction, wanted: PracticeChoice) -> None:
        """Resume the game under way. Only a confirmation that names it puts another in its place."""
        look = self.look(interaction)
        user_id = interaction.user.id
        if wanted.game is None:
            question = look.words("practice.which")
            menu = hub.which_game(question, GAMES, Action.PRACTICE, lambda game: wanted._replace(game=game), look)
            await replace_private(interaction, menu)
            return
        game = known_game(wanted.game)
        purposes = [Purpose.PRACTICE] if wanted.level else private.PRACTICES
        match = await private.latest(self.matches, user_id, purposes, game)
        if match is None or match.id == wanted.replacing:
            level = wanted.level or await self._next_level(user_id, game)
            match = await private.begin(
                self.matches, person(interaction.user), game, Purpose.PRACTICE, level, goes_first=wanted.goes_first
            )
        elif wanted.level and wanted.level not in [seat.computer for seat in match.seats]:
            await replace_private(interaction, hub.resume_or_restart(public(match), wanted.level, look))
            return
        await self.stage.show_panel(interaction, match)

    async def _next_level(self, user_id: int, game: str) -> Level:
        """The first that the person has not beaten."""
        return private.level_after(await private.highest_beaten(self.matches, user_id, game)) or Level.HARD

    @command()
    @app_commands.describe(game=translatable("option.game"))
    @app_commands.choices(game=choices("{}.name", lessons.LESSONS))
    async def learn(self, interaction: Interaction, game: str | None = None) -> None:
        await self._teach(interaction, LessonStep(game))

    @button(Action.LEARN)
    async def learn_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._teach(interaction, route.read(LessonStep))

    async def _teach(self, interaction: Interaction, step: LessonStep) -> None:
        """With no step named, the lesson goes on from where it was left."""
        if step.game is None:
            look = self.look(interaction)
            menu = hub.which_game(look.words("learn.which"), lessons.LESSONS, Action.LEARN, LessonStep, look)
            await replace_private(interaction, menu)
            return
        under_way = await private.latest(self.matches, interaction.user.id, [Purpose.LESSON], step.game)
        if under_way and step.number in (None, under_way.task):
            await self.show_exercise(interaction, under_way)
            return
        number = step.number
        if number is None:
            number = await self.exercises.next_lesson(interaction.user.id, step.game)
        match = await self.exercises.begin_lesson(person(interaction.user), step.game, number)
        await self.show_exercise(interaction, match)

    @command()
    @app_commands.describe(game=translatable("option.game"))
    @app_commands.choices(game=choices("{}.name", GAME_NAMES))
    async def puzzle(self, interaction: Interaction, game: str | None = None) -> None:
        await self._set_puzzle(interaction, game, day_of(self.matches.clock()))

    @button(Action.PUZZLE)
    async def puzzle_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._set_puzzle(interaction, route.read(GameChoice).game, day_of(self.matches.clock()))

    @button(Action.RETRY_PUZZLE)
    async def retry_puzzle(self, interaction: Interaction, route: Route) -> None:
        """The same puzzle, if midnight has only just passed. Any older one gives way to today's."""
        today = day_of(self.matches.clock())
        tried = await self.matches.get(route.match_id)
        is_recent = tried.purpose == Purpose.PUZZLE and still_counts(tried, self.matches.clock())
        await self._set_puzzle(interaction, tried.game, date.fromordinal(tried.task) if is_recent else today)

    async def _set_puzzle(self, interaction: Interaction, game: str | None, day: date) -> None:
        if game is None:
            look = self.look(interaction)
            menu = hub.which_game(look.words("puzzle.which"), GAME_NAMES, Action.PUZZLE, GameChoice, look)
            await replace_private(interaction, menu)
            return
        if game not in GAME_NAMES:
            raise Refusal("unknown_button")
        match = await private.latest(self.matches, interaction.user.id, [Purpose.PUZZLE], game)
        if match is None or match.task != day.toordinal() or is_outdated(match):
            match = await self.exercises.begin_puzzle(person(interaction.user), game, day)
        await self.show_exercise(interaction, match)

    @button(Action.GIVE_UP)
    async def give_up(self, interaction: Interaction, route: Route) -> None:
        with self.matches.limiter.one_at_a_time("solver", interaction.user.id):
            await interaction.response.defer()
            match, moves = await self.exercises.give_up(route.match_id, interaction.user.id)
        look = self.look(interaction)
        seat = match.people[0]
        start = parse(puzzle_of(match).position)
        first = scene(match.before_its_end(), seat, Progress(start))._replace(hint=tuple(moves))
        solved = scene(match, seat, Progress(start, moves))
        await replace_private(interaction, exercises.solution(table.around_board(first, look), solved, look))

"""`/puzzle`, the buttons around a puzzle, such as Hint and Share, and the streaks of those who share."""

from datetime import date
from functools import partial

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, person
from bot.feature import Feature
from bot.features.training import daily_screens, daily_store, puzzle_screens, store
from bot.features.training.announcements import Announcements
from bot.features.training.buttons import PuzzleId, TrainingAction
from bot.features.training.exercises import Exercises
from bot.features.training.tries import EXTRA, MISSED_WIN, PUZZLE, PUZZLES, PuzzleResult, Try, TryStatus, day_of
from bot.gateway import access
from bot.gateway.messages import acknowledge, message, replace_private, send_private
from bot.matches import limits
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import public, scene
from bot.matches.model.values import Place
from bot.matches.results.standings import PAGE_SIZE
from bot.runtime.background_worker import SLOW_JOBS
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store.matches import NO_SERVER
from bot.store.moderation import is_barred
from bot.ui import links
from bot.ui.menus import start_menus
from bot.ui.routes import Route
from bot.ui.screen import Screen, lines
from bot.ui.table.table import Overlay
from rules_engine import parse, puzzles
from rules_engine.puzzles.collection import GAME_NAMES

STREAKS_LIMIT = Limit("too_often", 20, 60)


class Puzzling(Cog, Feature):
    """Begins tries at puzzles, and ends them. `Exercising` answers their moves."""

    def __init__(self, services: Services, exercises: Exercises, announcements: Announcements) -> None:
        super().__init__(services)
        self.exercises = exercises
        self._announcements = announcements

    async def stats_section(self, interaction: Interaction, user_id: int) -> Screen:
        """Show how many puzzles someone has solved, but only to themselves."""
        if user_id != interaction.user.id or not (solved := await store.count_solved(self.db, user_id)):
            return []
        streak = await store.streak(self.db, user_id, day_of(self.clock.wall()).toordinal())
        options = self.options_for(interaction)
        return [lines(options.words("puzzle.in_stats", count=solved), puzzle_screens.streak_line(streak, options))]

    @command()
    @app_commands.choices(game=choices("{}.name", GAME_NAMES))
    async def puzzle(self, interaction: Interaction, game: str | None = None) -> None:
        await self._show_daily(interaction, game)

    @button(TrainingAction.PUZZLE)
    async def puzzle_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._show_daily(interaction, route.optional(str))

    async def _show_daily(self, interaction: Interaction, game: str | None) -> None:
        if game is None:
            options = self.options_for(interaction)
            question = options.words("puzzle.which")
            menu = start_menus.which_game(question, GAME_NAMES, TrainingAction.PUZZLE, str, options)
            await replace_private(interaction, menu)
            return
        if game not in GAME_NAMES:
            raise Refusal("unknown_button")
        today = day_of(self.clock.wall())
        wanted = Try.at(puzzles.daily(game, today), today)
        await self.show_guided(interaction, await self.exercises.resume_or_begin(person(interaction.user), wanted))

    async def _puzzle_of_button(self, interaction: Interaction, route: Route) -> tuple[Match | None, TryStatus]:
        """Return a button's match, or None if it is no longer kept, and the caller's status at its puzzle."""
        match = None
        if tried := await store.try_in(self.db, route.match_id):
            match = await self.matches.get(route.match_id)
            match.require_seat(interaction.user.id)
        else:
            tried = _try_from_button(route)
        if tried.purpose not in PUZZLES:
            raise Refusal("unknown_button")
        return match, await self.exercises.status_of(interaction.user.id, tried)

    @button(TrainingAction.RETRY_PUZZLE)
    async def retry_puzzle(self, interaction: Interaction, route: Route) -> None:
        """Try again, with the solution shown if it was given up. An expired daily puzzle gives way to today's."""
        _, (tried, record, now) = await self._puzzle_of_button(interaction, route)
        if record.result == PuzzleResult.GIVEN_UP:
            tried = tried._replace(advice=await self._solution(interaction, tried))
        elif not tried.still_counts(now):
            await self._show_daily(interaction, tried.game)
            return
        await self.show_guided(interaction, await self.exercises.resume_or_begin(person(interaction.user), tried))

    async def _solution(self, interaction: Interaction, tried: Try) -> tuple[str, ...]:
        with self.limiter.one_at_a_time("solver", interaction.user.id):
            self.limiter.spend(SLOW_JOBS, interaction.user.id)
            await acknowledge(interaction)
            return await self.exercises.solution(tried)

    @button(TrainingAction.ANOTHER)
    async def another(self, interaction: Interaction, route: Route) -> None:
        with self.limiter.one_at_a_time("solver", interaction.user.id):
            _, (tried, record, _) = await self._puzzle_of_button(interaction, route)
            difficulty = tried.difficulty + 1 if record.is_solved else tried.difficulty - 1
            match = await self.exercises.another(person(interaction.user), tried.game, difficulty)
        self.delivery.panels.stop_updating(interaction, route.match_id)
        await self.show_guided(interaction, match)

    @button(TrainingAction.PUZZLE_HINT)
    async def hint(self, interaction: Interaction, route: Route) -> None:
        """Show a hint for the board in play. After a wrong try, begin the next try and give the hint for that."""
        with self.limiter.one_at_a_time("solver", interaction.user.id):
            match, (tried, _, _) = await self._puzzle_of_button(interaction, route)
            self.limiter.spend(SLOW_JOBS, interaction.user.id)
            await acknowledge(interaction)
            if not match or not match.playing:
                match = await self.exercises.resume_or_begin(person(interaction.user), tried)
            rewound = await self.exercises.rewind_if_lost(person(interaction.user), match, tried)
            match = rewound or match
            move = await self.exercises.hint(match, tried)
        options = self.options_for(interaction)
        remark = puzzle_screens.hint(scene(match, match.people[0]), move, options, went_back=rewound is not None)
        await self.delivery.show_panel(interaction, match, overlay=Overlay(remark=remark))

    @button(TrainingAction.GIVE_UP, TrainingAction.CONFIRM_GIVE_UP)
    async def give_up(self, interaction: Interaction, route: Route) -> None:
        match, (tried, _, now) = await self._puzzle_of_button(interaction, route)
        match = match or await self.exercises.resume_or_begin(person(interaction.user), tried)
        options = await self.options_for_match(interaction, match)
        self.delivery.panels.stop_updating(interaction, match.id)
        streak = await self.exercises.streak_at_stake(interaction.user.id, tried, now)
        if streak and route.action == TrainingAction.GIVE_UP:
            await replace_private(interaction, puzzle_screens.confirm_giving_up(public(match), streak, options))
            return
        moves = await self._solution(interaction, tried)
        match = await self.exercises.give_up(match, tried)
        seat = match.people[0]
        start = parse(tried.position)
        first = scene(match.before_its_end(), seat, Progress(start, memory=tried.memory))._replace(hint=moves)
        solved = scene(match, seat, Progress(start, moves))
        await replace_private(interaction, puzzle_screens.solution(tried, first, solved, options))

    @button(TrainingAction.SHARE_PUZZLE)
    async def share_puzzle(self, interaction: Interaction, route: Route) -> None:
        match, status = await self._puzzle_of_button(interaction, route)
        if not (status.has_solved if match else status.record.result):
            raise Refusal("unknown_button")
        if not await self._add_to_announcement(interaction, status):
            draw = partial(puzzle_screens.shared_result, interaction.user.display_name, status)
            await self.share(interaction, draw)
        guild = access.our_server(interaction)
        if guild and not await is_barred(self.db, guild.id, interaction.user.id):
            await daily_store.note_sharer(self.db, guild.id, person(interaction.user))

    @button(TrainingAction.STREAKS)
    async def streaks(self, interaction: Interaction, route: Route) -> None:
        """Show the server's longest streaks at once, then edit out anyone who has left it."""
        guild = access.member_of(interaction).guild
        self.limiter.spend(STREAKS_LIMIT, interaction.user.id)
        options = self.options_for(interaction)
        read = partial(daily_store.longest_streaks, self.db, guild.id, day_of(self.clock.wall()).toordinal(), PAGE_SIZE)
        longest = await read()
        await replace_private(interaction, daily_screens.streaks(longest, options))
        while await self.members.any_newly_gone(guild, [each.user_id for each in longest]):
            longest = await read()
            await interaction.edit_original_response(**message(daily_screens.streaks(longest, options)))

    async def _add_to_announcement(self, interaction: Interaction, status: TryStatus) -> bool:
        """Add the result to the server's announcement. Return False if none fits, or the caller may not post."""
        guild_id = interaction.guild_id or NO_SERVER
        tried, record, _ = status
        if access.caller_lacks(interaction) or not await self._announcements.accepts(guild_id, tried, record):
            return False
        self.limiter.spend(limits.SHARES, interaction.user.id)
        await interaction.response.defer()
        posted = await self._announcements.add(guild_id, person(interaction.user), tried, record)
        if posted:
            link = links.link_to_message(Place(guild_id, posted.channel_id), posted.message_id)
            await send_private(interaction, self.options_for(interaction).words("puzzle.added", link=link))
        return posted is not None


def _try_from_button(route: Route) -> Try:
    """Rebuild a try that is no longer kept from its button. A missed win's position is lost: it can only be shared."""
    if not route.argument:
        raise Refusal("old_puzzle")
    purpose, game, task = route.read(PuzzleId)
    if game not in GAME_NAMES:
        raise Refusal("unknown_button")
    if purpose == PUZZLE and 1 <= task <= date.max.toordinal():
        day = date.fromordinal(task)
        return Try.at(puzzles.daily(game, day), day)
    if purpose == MISSED_WIN and route.action == TrainingAction.SHARE_PUZZLE:
        return Try(game, MISSED_WIN, task, position="")
    for tried in map(Try.at, puzzles.extras(game)) if purpose == EXTRA else ():
        if tried.task == task:
            return tried
    raise Refusal("old_puzzle")

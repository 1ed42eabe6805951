"""Explore: a private board on which one person moves for every side, asks for the best move, and plays on."""

from functools import partial

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.feature import Feature
from bot.features.training import explore, store
from bot.features.training.buttons import NewBoard, TrainingAction
from bot.features.training.fair_play import require_not_in_play
from bot.features.training.tries import ReviewPage, Try
from bot.gateway.messages import acknowledge, replace_private, send_private, think_privately
from bot.matches import private
from bot.matches.actions import turns
from bot.matches.actions.lobby import SetUp
from bot.matches.model.kinds import BoardPurpose, Purpose
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import PublicMatch, public, scene
from bot.matches.results import practice
from bot.runtime.refusal import Refusal
from bot.ui import routes
from bot.ui.menus import start_menus
from bot.ui.routes import Route
from bot.ui.table.table import Caption, Overlay
from rules_engine import roll
from rules_engine.ai import Level
from rules_engine.ai.reviewing.best_move import best_move
from rules_engine.puzzles.collection import GAME_NAMES


class Exploring(Cog, Feature):
    """Opens boards and answers their buttons. The core plays their moves and undoes them, as in any match."""

    guided_purposes = tuple(BoardPurpose)

    async def caption(self, match: PublicMatch) -> Caption | None:
        if match.is_explored:
            return explore.caption
        return explore.playing_on_caption if match.purpose == Purpose.RETRY else None

    async def answer_guided(self, interaction: Interaction, match: Match, remark: str | None) -> None:
        await self.delivery.show_panel(interaction, match, overlay=Overlay(remark=remark))

    async def answer_set_up(self, interaction: Interaction, wanted: SetUp) -> bool:
        game, position, level, seat = wanted
        if game is None:
            options = self.options_for(interaction)
            question = options.words("explore.which")
            menu = start_menus.which_game(question, GAME_NAMES, TrainingAction.NEW_BOARD, NewBoard, options)
            await replace_private(interaction, menu)
        elif game not in GAME_NAMES:
            return False
        elif position is None:
            await self._new_board(interaction, NewBoard(game))
        elif level is None:
            await self._open(interaction, game, Progress(position), source=None)
        else:
            await acknowledge(interaction)
            await require_not_in_play(self.matches, interaction.user.id, game, position)
            caller = person(interaction.user)
            match = await private.begin(self.matches, caller, game, Purpose.RETRY, level, Progress(position), seat)
            await self.delivery.show_panel(interaction, match)
        return True

    @button(TrainingAction.NEW_BOARD)
    async def new_board(self, interaction: Interaction, route: Route) -> None:
        await self._new_board(interaction, route.read(NewBoard))

    async def _new_board(self, interaction: Interaction, wanted: NewBoard) -> None:
        """Open a board on a new game. One that is under way is replaced only by a confirmation that names it."""
        if wanted.game not in GAME_NAMES:
            raise Refusal("unknown_button")
        purpose = BoardPurpose.SHARED_PHONE
        options = self.options_for(interaction)
        earlier = await private.latest(self.matches, interaction.user.id, [purpose], wanted.game)
        if earlier and earlier.revision and not earlier.state.outcome and earlier.id != wanted.replacing:
            await replace_private(interaction, explore.resume_or_restart(public(earlier), options))
            return
        self.delivery.panels.stop_updating(interaction)
        board = await private.begin(self.matches, person(interaction.user), wanted.game, purpose, turns.DEFAULT_LEVEL)
        await self.answer_guided(interaction, board, options.words("explore.how"))

    @button(TrainingAction.EXPLORE, TrainingAction.TRY_IT)
    async def explore(self, interaction: Interaction, route: Route) -> None:
        """Open a position of a finished game in a new message, so that its replay or review stays above."""
        match, history = await self.finished_match(interaction, route.match_id)
        if match.game not in GAME_NAMES:
            raise Refusal("unknown_button")
        played = routes.number(route.argument.partition(" ")[0])
        await think_privately(interaction)
        source = await self._source_of(match) or ReviewPage(match.id, 0)
        await self._open(interaction, match.game, history.until(played), source)

    @button(TrainingAction.EXPLORE_AGAIN)
    async def explore_again(self, interaction: Interaction, route: Route) -> None:
        """Go back to where a game from a set position began, or to where a board that has closed stood."""
        match = await self.matches.get(route.match_id)
        is_own = match.original_seat_of(interaction.user.id) is not None
        if not is_own or not (match.is_explored or match.purpose == Purpose.RETRY):
            raise Refusal("unknown_button")
        history = await self.matches.full_history(match)
        self.delivery.panels.stop_updating(interaction, match.id)
        start = history if match.is_explored else history.until(0)
        await self._open(interaction, match.game, start, await self._source_of(match))

    async def _open(self, interaction: Interaction, game: str, start: Progress, source: ReviewPage | None) -> None:
        """Show a board at the end of `start`: the person's own if it stands there, or else a new one."""
        await acknowledge(interaction)
        await require_not_in_play(self.matches, interaction.user.id, game, start.state)
        board = await private.latest(self.matches, interaction.user.id, self.guided_purposes, game)
        if board is None or board.state != start.state:
            board = await self._begin(interaction, game, BoardPurpose.EXPLORE, start, source)
        await self.answer_guided(interaction, board, self.options_for(interaction).words("explore.how"))

    async def _begin(
        self,
        interaction: Interaction,
        game: str,
        purpose: str,
        start: Progress,
        source: ReviewPage | None,
        level: Level = turns.DEFAULT_LEVEL,
    ) -> Match:
        add_row = partial(store.add_try, Try(game, purpose, 0, str(start.anchor), source=source))
        return await private.begin(self.matches, person(interaction.user), game, purpose, level, start, None, add_row)

    async def _source_of(self, match: Match) -> ReviewPage | None:
        tried = await store.try_in(self.db, match.id)
        return tried.source if tried else None

    async def _own_board(self, interaction: Interaction, route: Route) -> Match:
        """Return the caller's board, if it still stands where the button was drawn and its game is not over."""
        board = await self.matches.get(route.match_id)
        if not board.is_explored:
            raise Refusal("unknown_button")
        turns.require_turn(board, interaction.user.id, route.revision)
        if board.state.outcome:
            raise Refusal("position_over")
        return board

    @button(TrainingAction.POSITION)
    async def position(self, interaction: Interaction, route: Route) -> None:
        board = await self._own_board(interaction, route)
        text = self.options_for(interaction).words("explore.position", notation=board.state)
        await self.delivery.temporary_replies.keep(interaction, await send_private(interaction, text))

    @button(TrainingAction.BY_CHANCE)
    async def by_chance(self, interaction: Interaction, route: Route) -> None:
        board = await self._own_board(interaction, route)
        if not board.state.chances():
            raise Refusal("unknown_button")
        move = roll(board.state.chances(), self.matches.rng)
        board, _ = await self.matches.play(board.id, interaction.user.id, [move], route.revision)
        await self.delivery.show_panel(interaction, board)

    @button(TrainingAction.BEST_MOVE)
    async def best_move(self, interaction: Interaction, route: Route) -> None:
        board = await self._own_board(interaction, route)
        state = board.state
        if state.chances():
            raise Refusal("unknown_button")
        with self.delivery.worker.limited_for(interaction.user.id):
            await acknowledge(interaction)
            await require_not_in_play(self.matches, interaction.user.id, board.game, state)
            past = await self.matches.full_history(board) if board.rules.secret else Progress(state)
            best = await self.delivery.worker.search(best_move, past.anchor, past.moves)
        board = await self._own_board(interaction, route)
        options = await self.options_for_match(interaction, board)
        overlay = explore.answer(best, state, scene(board, state.turn), options)
        await self.delivery.show_panel(interaction, board, overlay=overlay)

    @button(TrainingAction.PLAY_FROM_HERE)
    async def play_from_here(self, interaction: Interaction, route: Route) -> None:
        """Begin a game with the caller in the seat that is to move. The explored game's computers keep their levels."""
        board = await self._own_board(interaction, route)
        await acknowledge(interaction)
        await require_not_in_play(self.matches, interaction.user.id, board.game, board.state)
        start = Progress(board.state, memory=scene(board, None).memory)
        level = await practice.proposed_level(self.db, interaction.user.id, board.game)
        match = await self._begin(interaction, board.game, Purpose.RETRY, start, await self._source_of(board), level)
        if source := (await self.options_for_match(interaction, board)).source_match:
            async with self.matches.changing(match.id) as match:
                for number, seat in enumerate(source.seats):
                    if seat.computer and match.seats[number].computer:
                        match.change_seat(number, computer=seat.computer)
        self.delivery.panels.stop_updating(interaction, board.id)
        await self.delivery.show_panel(interaction, match)

"""The commands of Little Big Fish: `/lbf start`, `/lbf move` and `/lbf rules`."""

from contextlib import suppress
from typing import cast

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.cogs.base import Someone, command, suggestions, translatable
from bot.cogs.starting import LEVEL_CHOICES, PACE_CHOICES, GameCog, requested
from bot.gateway.messages import send_private
from bot.matches.actions import turns
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.runtime.refusal import Refusal
from bot.store.errors import StoreError
from bot.ui import refusals
from bot.ui.lbf import controls, typed
from bot.ui.menus import help_pages, match_menus
from bot.ui.screen import lines
from rules_engine.little_big_fish import State


class LittleBigFish(GameCog):
    lbf = app_commands.Group(name="lbf", description=translatable("command.lbf"))

    @command(lbf)
    @app_commands.choices(computer=LEVEL_CHOICES, pace=PACE_CHOICES)
    async def start(
        self,
        interaction: Interaction,
        opponent: Someone | None = None,
        computer: str | None = None,
        pace: str | None = None,
        last_fish_loses: bool = False,
    ) -> None:
        await self.start_match(interaction, opponent, requested(interaction, "lbf", computer, pace, last_fish_loses))

    async def _callers_turn(self, interaction: Interaction) -> tuple[Match, State]:
        """Return the caller's match and its position, or refuse them if it is not their turn."""
        match = await self.callers_match(interaction, "lbf")
        seat = turns.require_turn(match, interaction.user.id)
        return match, cast(State, match.state.view(seat))

    @command(lbf)
    async def move(self, interaction: Interaction, move: str) -> None:
        match, state = await self._callers_turn(interaction)
        selection = self.services.selections.get((match.id, match.revision, interaction.user.id), "")
        options = self.options_for(interaction)
        try:
            moves = typed.read(move, state.wait, state, selection, options.words.language)
        except typed.HalfChosen as half:
            await self.answer_command(interaction, match, half.selection)
            return
        except typed.WhichFish as ambiguity:
            asked = lines(match_menus.which_match(public(match), options), refusals.sentence(ambiguity, options))
            question = controls.which_fish(public(match), asked, ambiguity.steps)
            await send_private(interaction, question)  # It becomes their panel when they answer.
            return
        match, played = await self.matches.play(match.id, interaction.user.id, moves, None)
        remark = None
        if played < len(moves):
            played_moves = ", ".join(f"`{each}`" for each in moves[:played])
            remark = options.words("done.stopped_choice" if match.live else "done.stopped_over", moves=played_moves)
        await self.answer_command(interaction, match, remark=remark)

    @move.autocomplete("move")
    async def suggest_move(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        with suppress(Refusal, StoreError):
            _, state = await self._callers_turn(interaction)
            return suggestions(typed.suggest(current, state, self.options_for(interaction)))
        return []

    @command(lbf)
    async def rules(self, interaction: Interaction) -> None:
        await send_private(interaction, help_pages.rules("lbf", 0, self.options_for(interaction)))

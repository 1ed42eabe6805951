"""The commands of Little Big Fish."""

from contextlib import suppress
from typing import cast

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.cogs.base import Someone, command, suggestions, text
from bot.cogs.opening import LEVEL_CHOICES, PACE_CHOICES, Starting
from bot.display.messages import whisper
from bot.matches import turns
from bot.matches.errors import Refusal
from bot.matches.lobby import Request
from bot.store.errors import StoreError
from bot.ui import pages
from bot.ui.lbf import typed
from rules_engine.little_big_fish import State


class LittleBigFish(Starting):
    lbf = app_commands.Group(name="lbf", description=text("command.lbf"))

    @command(lbf)
    @app_commands.describe(
        opponent=text("option.opponent"),
        computer=text("option.computer"),
        pace=text("option.pace"),
        last_fish_loses=text("option.last_fish_loses"),
    )
    @app_commands.choices(computer=LEVEL_CHOICES, pace=PACE_CHOICES)
    async def start(
        self,
        interaction: Interaction,
        opponent: Someone | None = None,
        computer: str | None = None,
        pace: str = "live",
        last_fish_loses: bool = False,
    ) -> None:
        await self.start_match(interaction, opponent, Request("lbf", None, computer, pace, last_fish_loses))

    async def _turn(self, interaction: Interaction) -> tuple[str, State]:
        """The channel's match and its position, if it is the caller's turn."""
        match = await self.here(interaction, "lbf")
        seat = turns.require_turn(match, interaction.user.id)
        return match.id, cast(State, match.under_way.state.view(seat))

    @command(lbf)
    @app_commands.describe(move=text("option.move"))
    async def move(self, interaction: Interaction, move: str) -> None:
        match_id, state = await self._turn(interaction)
        moves = typed.read(move, state.wait)
        match, played = await self.matches.play(match_id, interaction.user.id, moves, None)
        key = "played" if played == len(moves) else "stopped_choice" if match.live else "stopped_over"
        told = ", ".join(f"`{each}`" for each in moves[:played])
        await self.stage.confirm(interaction, match, self.look(interaction).words(f"done.{key}", moves=told))

    @move.autocomplete("move")
    async def suggest_move(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        with suppress(Refusal, StoreError):
            _, state = await self._turn(interaction)
            return suggestions(typed.suggest(current, state, self.look(interaction)))
        return []

    @command(lbf)
    async def rules(self, interaction: Interaction) -> None:
        await whisper(interaction, pages.rules("lbf", 0, self.look(interaction)))

"""The commands of Go Monster!: `/monster start`, `/monster rules`, `/hand` and `/ask`."""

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
from bot.ui.menus import help_pages
from bot.ui.monster import typed
from rules_engine.go_monster import View, cards, moves


class GoMonster(GameCog):
    monster = app_commands.Group(name="monster", description=translatable("command.monster"))

    @command(monster)
    @app_commands.choices(computer=LEVEL_CHOICES, pace=PACE_CHOICES)
    async def start(
        self,
        interaction: Interaction,
        opponent: Someone | None = None,
        computer: str | None = None,
        pace: str | None = None,
        scatter: bool = False,
    ) -> None:
        await self.start_match(interaction, opponent, requested(interaction, "monster", computer, pace, scatter))

    @command(monster)
    async def rules(self, interaction: Interaction) -> None:
        await send_private(interaction, help_pages.rules("monster", 0, self.options_for(interaction)))

    @command()
    async def hand(self, interaction: Interaction) -> None:
        match = await self.callers_match(interaction, "monster")
        match.require_seat(interaction.user.id)
        match.require_playing()
        await self.answer_command(interaction, match)

    @command()
    async def ask(self, interaction: Interaction, value: str, player: Someone | None = None) -> None:
        match = await self.callers_match(interaction, "monster")
        bot_names = [self.client.user.name, str(self.client.user.id)] if self.client.user else []
        words = self.options_for(interaction).words
        languages = [words, self.delivery.styles.public(match).words]
        opponents = typed.opponents_by_name(public(match), match.seat_of(interaction.user.id), bot_names, languages)
        wanted, named = typed.read_ask(value, opponents, words.language)
        seat = turns.require_turn(match, interaction.user.id)
        targets = named if named and player is None else self._targets(match, seat, player)
        move = moves.ask(wanted, targets[0])
        if len(targets) > 1:
            turns.require_legal(match, move)
            await self.answer_command(interaction, match, selection=cards.VALUES[wanted])  # It asks whom.
        else:
            match, _ = await self.matches.play(match.id, interaction.user.id, [move], None)
            await self.answer_command(interaction, match)

    def _targets(self, match: Match, asker: int, player: Someone | None) -> list[int]:
        """Return the seats that the asker may mean. Naming the bot means its computers."""
        if player is None:
            found = [number for number in range(len(match.seats)) if number != asker]
        elif player == self.client.user:
            found = [number for number, seat in enumerate(match.seats) if seat.computer]
        else:
            found = [number for number, seat in enumerate(match.seats) if seat.user_id == player.id]
        if not found:
            raise Refusal("not_an_opponent")
        return found

    @ask.autocomplete("value")
    async def suggest_value(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        with suppress(Refusal, StoreError):
            match = await self.callers_match(interaction, "monster")
            view = cast(View, match.state.view(match.require_seat(interaction.user.id)))
            return suggestions(typed.suggest(current, view, self.options_for(interaction)))
        return []

"""My board and My pings, in `/me`."""

from typing import cast

from discord import Interaction
from discord.ext import commands

from bot.cogs.base import Cog, button, person
from bot.cogs.peace import Peace
from bot.cogs.services import Services
from bot.display.failures import FAILURES
from bot.display.messages import acknowledge
from bot.features.personal import screens
from bot.features.personal.buttons import Own, Pings
from bot.features.personal.choices import Choices
from bot.features.personal.outbox import Outbox
from bot.features.personal.postman import DmRefused
from bot.matches import limits
from bot.matches.refusal import Refusal
from bot.ui.look import BoardStyle
from bot.ui.routes import Route
from bot.ui.screen import Screen

DM_TRIES = limits.Limit("too_often", 5, 600)
"""Discord bans a host whose DMs keep being refused."""


class OwnSettings(Cog):
    """It has no commands: `/me` is the core's."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.choices = Choices(self.db, self.display.looks)
        self.outbox = Outbox(services, self.choices)
        self._peace = cast(Peace, self.client.get_cog("Peace"))
        self._peace.sections.append(self._section)
        services.withdrawals.append(self._withdraw)

    async def cog_load(self) -> None:
        await self.choices.load()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.outbox.look_at_all()

    async def _withdraw(self, user_id: int, guild_id: int | None) -> None:
        if guild_id is None:
            await self.choices.forget(user_id)

    async def _section(self, interaction: Interaction) -> Screen:
        user_id = interaction.user.id
        pings = self.choices.pings.get(user_id, Pings.HERE)
        return screens.settings(self.choices.styles.get(user_id), pings, self.look(interaction))

    @button(Own.STYLE)
    async def choose_style(self, interaction: Interaction, route: Route) -> None:
        self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
        await self.choices.choose_style(person(interaction.user), route.optional(BoardStyle))
        await self._peace.show_own(interaction)
        await self.display.redraw_own(interaction.user.id)

    @button(Own.PINGS)
    async def choose_pings(self, interaction: Interaction, route: Route) -> None:
        pings = route.value(Pings)
        with self.limiter.one_at_a_time("pings", interaction.user.id):
            self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
            if pings == Pings.BY_DM:
                await self._turn_on_dms(interaction)
            else:
                await self.choices.choose_pings(person(interaction.user), pings)
        await self._peace.show_own(interaction)

    async def _turn_on_dms(self, interaction: Interaction) -> None:
        self.limiter.spend(DM_TRIES, interaction.user.id)
        await acknowledge(interaction)
        try:
            await self.outbox.turn_on(person(interaction.user), str(interaction.locale))
        except DmRefused:
            raise Refusal("dms_closed") from None
        except FAILURES:
            raise Refusal("dm_failed") from None

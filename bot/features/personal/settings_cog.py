"""The settings My board and My pings, in `/me`."""

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.cogs.me import show_me
from bot.feature import Feature
from bot.features.personal import screens
from bot.features.personal.buttons import PersonalAction, Pings
from bot.features.personal.choices import Choices
from bot.features.personal.dm_notifier import DmNotifier
from bot.features.personal.dm_sender import DmRefused
from bot.gateway.failures import FAILURES
from bot.gateway.messages import acknowledge
from bot.matches import limits
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.ui.options import BoardStyle
from bot.ui.routes import Route
from bot.ui.screen import Screen

DM_TEST_LIMIT = Limit("too_often", 5, 600)
"""The limit on turning DMs on. Discord bans a host whose DMs keep being refused."""


class OwnSettings(Cog, Feature):
    """Adds the settings to the core's `/me`, and answers their buttons."""

    def __init__(self, services: Services, choices: Choices, notifier: DmNotifier) -> None:
        super().__init__(services)
        self.choices = choices
        self.notifier = notifier

    async def me_section(self, interaction: Interaction) -> Screen:
        user_id = interaction.user.id
        pings = self.choices.pings.get(user_id, Pings.HERE)
        return screens.settings(self.choices.styles.get(user_id), pings, self.options_for(interaction))

    @button(PersonalAction.STYLE)
    async def choose_style(self, interaction: Interaction, route: Route) -> None:
        self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
        await self.choices.choose_style(person(interaction.user), route.optional(BoardStyle))
        await show_me(self, interaction)
        await self.delivery.redraw_for_user(interaction.user.id)

    @button(PersonalAction.PINGS)
    async def choose_pings(self, interaction: Interaction, route: Route) -> None:
        pings = route.value(Pings)
        with self.limiter.one_at_a_time("pings", interaction.user.id):
            self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
            if pings == Pings.BY_DM:
                await self._turn_on_dms(interaction)
            else:
                await self.choices.choose_pings(person(interaction.user), pings)
        await show_me(self, interaction)

    async def _turn_on_dms(self, interaction: Interaction) -> None:
        self.limiter.spend(DM_TEST_LIMIT, interaction.user.id)
        await acknowledge(interaction)
        try:
            await self.notifier.turn_on(person(interaction.user), str(interaction.locale))
        except DmRefused:
            raise Refusal("dms_closed") from None
        except FAILURES:
            raise Refusal("dm_failed") from None

"""`/privacy` and its buttons, with which a person exports or erases their data."""

import asyncio

from discord import Interaction

from bot.cogs.base import Cog, button, command
from bot.gateway.messages import replace_private, send_private, think_privately
from bot.matches import erasure, limits
from bot.matches.results import export
from bot.services import Services
from bot.ui.menus import settings as preferences
from bot.ui.routes import Action, Route

MAX_CONCURRENT_EXPORTS = 2
"""An export is held in memory until it is sent. Each person has at most one waiting."""


class Privacy(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._exporting = asyncio.Semaphore(MAX_CONCURRENT_EXPORTS)

    @command()
    async def privacy(self, interaction: Interaction) -> None:
        await send_private(interaction, preferences.privacy(self.options_for(interaction), self.services.links))

    @button(Action.EXPORT)
    async def export(self, interaction: Interaction, route: Route) -> None:
        words = self.options_for(interaction).words
        with self.limiter.one_at_a_time("data", interaction.user.id):
            await think_privately(interaction)
            await self.delivery.styles.tips.save()
            async with self._exporting:
                everything = await export.gather(self.db, interaction.user.id)
                files = await export.files(everything, interaction.filesize_limit)
            for number, file in enumerate(files, 1):
                part = words("privacy.exported_part", part=number, parts=len(files)) if len(files) > 1 else ""
                await send_private(interaction, f"{words('privacy.exported')} {part}".strip(), file)

    @button(Action.ERASE)
    async def erase(self, interaction: Interaction, route: Route) -> None:
        games = await erasure.games_at_stake(self.matches, interaction.user.id)
        await replace_private(interaction, preferences.confirm_erase(self.options_for(interaction), games))

    @button(Action.CONFIRM_ERASE)
    async def confirm_erase(self, interaction: Interaction, route: Route) -> None:
        user_id = interaction.user.id
        options = self.options_for(interaction)
        games = await erasure.games_at_stake(self.matches, user_id)
        if route.optional(int) not in (None, erasure.games_checksum(games)):
            await replace_private(interaction, preferences.confirm_erase(options, games, changed=True))
            return
        with self.limiter.one_at_a_time("data", user_id), self.limiter.attempt(limits.ERASURES, user_id):
            await interaction.response.defer()
            await erase_everywhere(self.services, user_id)
        await replace_private(interaction, preferences.erased(options))
        await self.delivery.panels.delete_for_user(user_id)


async def erase_everywhere(services: Services, user_id: int) -> None:
    """Erase the person, and start taking their name off the bot's messages. Raises Refusal or StoreError."""
    delivery = services.delivery
    for feature in services.features:
        await feature.remove_person(user_id, None)
    remove = delivery.table_sync.remove
    await erasure.erase(services.matches, services.scheduler, services.erasures, user_id, delivery.queue_redraw, remove)
    delivery.styles.tips.forget(user_id)
    delivery.shared_messages.catch_up()
    await delivery.thread_upkeep.catch_up()

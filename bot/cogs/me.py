"""`/me`, which shows a person's own settings and lets them lift their blocks."""

from discord import Interaction

from bot.cogs.base import Cog, button, command
from bot.gateway.messages import replace_private
from bot.matches import limits
from bot.store import moderation as store
from bot.ui.menus import moderation
from bot.ui.routes import Action, Route


class Me(Cog):
    @command()
    async def me(self, interaction: Interaction) -> None:
        await show_me(self, interaction)

    @button(Action.BLOCKS)
    async def blocks(self, interaction: Interaction, route: Route) -> None:
        await show_me(self, interaction, route.value(int))

    @button(Action.UNBLOCK)
    async def unblock(self, interaction: Interaction, route: Route) -> None:
        self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
        await store.unblock(self.db, interaction.user.id, route.value(int))
        await show_me(self, interaction)


async def show_me(cog: Cog, interaction: Interaction, page: int = 0) -> None:
    """Reply with the caller's `/me`, at this page of its list."""
    blocked = [(number, name) for number, name in await store.blocks_of(cog.db, interaction.user.id)]
    others = [each for feature in cog.features for each in await feature.me_entries(interaction)]
    screen = [block for feature in cog.features for block in await feature.me_section(interaction)]
    await replace_private(interaction, screen + moderation.blocks(blocked, page, cog.options_for(interaction), others))

"""A server's settings, and a person's privacy."""

from discord import Interaction

from bot.cogs.base import Cog, button, command
from bot.display import access
from bot.display.messages import turn_page, whisper
from bot.locales import LANGUAGES
from bot.matches import privacy
from bot.matches.errors import Refusal
from bot.ui import preferences
from bot.ui.look import STYLES
from bot.ui.routes import Route


def _managed_server(interaction: Interaction) -> int:
    if not interaction.guild_id:
        raise Refusal("server_only")
    access.require_of_caller(interaction, "manage_guild")
    return interaction.guild_id


class Preferences(Cog):
    @command()
    async def settings(self, interaction: Interaction) -> None:
        chosen = self.stage.looks.chosen(_managed_server(interaction))
        await whisper(interaction, preferences.settings(*chosen, self.look(interaction)))

    @button("language", "style")
    async def choose(self, interaction: Interaction, route: Route) -> None:
        guild_id, value = _managed_server(interaction), route.argument
        if value not in (STYLES if route.action == "style" else ("", *LANGUAGES)):
            raise Refusal("unknown_button")
        chosen = self.stage.looks.chosen(guild_id)
        chosen = chosen._replace(style=value) if route.action == "style" else chosen._replace(language=value or None)
        await self.stage.looks.choose(guild_id, chosen)
        await turn_page(interaction, preferences.settings(*chosen, self.look(interaction)))
        await self.stage.redraw(guild_id)

    @command()
    async def privacy(self, interaction: Interaction) -> None:
        await whisper(interaction, preferences.privacy(self.look(interaction)))

    @button("export")
    async def export(self, interaction: Interaction, route: Route) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        file = "little-big-monster.json", await privacy.export(self.matches, interaction.user.id)
        await whisper(interaction, self.look(interaction).words("privacy.exported"), file)

    @button("erase")
    async def erase(self, interaction: Interaction, route: Route) -> None:
        await turn_page(interaction, preferences.confirm_erase(self.look(interaction)))

    @button("confirm_erase")
    async def confirm_erase(self, interaction: Interaction, route: Route) -> None:
        await interaction.response.defer()
        await privacy.erase(self.matches, self.scheduler, interaction.user.id, self.stage.follow_soon)
        await turn_page(interaction, self.look(interaction).words("privacy.erased"))

"""`/settings` and its buttons, which set a server's language, board style and threads."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, command
from bot.gateway import access
from bot.gateway.messages import replace_private
from bot.locales import LANGUAGES
from bot.matches import limits
from bot.runtime.refusal import Refusal
from bot.ui.menus import settings as preferences
from bot.ui.options import BoardStyle
from bot.ui.routes import Action, Route


class ServerSettings(Cog):
    @command()
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: Interaction) -> None:
        guild_id = access.member_of(interaction).guild.id
        self.require_command_permission(interaction, "manage_guild")
        self.services.settings_opened[guild_id, interaction.user.id] = True
        await show_settings(self, interaction, guild_id)

    @button(Action.LANGUAGE, Action.STYLE)
    async def choose(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction)
        if route.action == Action.STYLE:
            style = route.value(BoardStyle)
            await self.delivery.styles.change(guild_id, lambda chosen: chosen._replace(style=style))
        elif route.argument in ("", *LANGUAGES):
            await self.delivery.styles.change(guild_id, lambda chosen: chosen._replace(language=route.argument or None))
        else:
            raise Refusal("unknown_button")
        await show_settings(self, interaction, guild_id)
        if route.action == Action.LANGUAGE:
            await self.delivery.reword_pings(guild_id)
        await self.delivery.redraw(guild_id)

    @button(Action.THREAD_SETTINGS)
    async def threads(self, interaction: Interaction, route: Route) -> None:
        await self._show_threads(interaction, require_manager(self, interaction))

    @button(Action.GAMES_CHANNEL)
    async def choose_games_channel(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction)
        channel_id = interaction.channel_id if route.value(bool) else None
        if channel_id and not access.takes_threads(interaction.channel):
            raise Refusal("not_a_text_channel")
        if channel_id and (lacking := access.bot_lacks_here(interaction, new_thread=True)):
            raise Refusal("bot_lacks", permissions=lacking)
        await self.delivery.styles.change(guild_id, lambda chosen: chosen._replace(games_channel=channel_id))
        await self._show_threads(interaction, guild_id)

    @button(Action.CHALLENGE_THREADS)
    async def choose_challenge_threads(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction)
        wanted = route.value(bool)
        await self.delivery.styles.change(guild_id, lambda chosen: chosen._replace(challenges_in_threads=wanted))
        await self._show_threads(interaction, guild_id)

    async def _show_threads(self, interaction: Interaction, guild_id: int) -> None:
        chosen = self.delivery.styles.chosen(guild_id)
        screen = preferences.threads(chosen.games_channel, chosen.challenges_in_threads, self.options_for(interaction))
        await replace_private(interaction, screen)


async def show_settings(cog: Cog, interaction: Interaction, guild_id: int) -> None:
    """Reply with the first page of a server's `/settings`."""
    chosen = cog.delivery.styles.chosen(guild_id)
    options = cog.options_for(interaction)
    servers_locale = access.public_locale(cog.client.get_guild(guild_id), otherwise="") or None
    screen = preferences.settings(chosen.language, chosen.style, options, servers_locale)
    for feature in cog.features:
        screen += await feature.settings_section(guild_id, options)
    await replace_private(interaction, [*screen, preferences.further_settings(options)])


def require_manager(cog: Cog, interaction: Interaction, otherwise: str = "settings_again") -> int:
    """Return the server's id if the caller may change its settings, or else refuse them with the code `otherwise`.

    An admin can grant `/settings` to anyone, which a tap does not reveal. So having just used the command is enough.
    """
    guild_id = access.member_of(interaction).guild.id
    if not interaction.permissions.manage_guild and (guild_id, interaction.user.id) not in cog.services.settings_opened:
        raise Refusal(otherwise)
    cog.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
    return guild_id

"""A server's settings, and a person's privacy."""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import LRUCache
from discord import Interaction, app_commands

from bot.cogs import erasing
from bot.cogs.base import Cog, button, command
from bot.cogs.services import Services
from bot.display import access
from bot.display.looks import public_locale
from bot.display.messages import replace_private, send_private, think_privately
from bot.locales import LANGUAGES
from bot.matches import export, limits, privacy
from bot.matches.refusal import Refusal
from bot.ui import preferences
from bot.ui.look import BoardStyle, Look
from bot.ui.routes import Action, Route
from bot.ui.screen import Screen

SETTINGS_OPEN_FOR = 15 * 60
EXPORTS_AT_ONCE = 2
"""An export is held in memory until it is sent. Each person has at most one waiting."""


class Preferences(Cog):
    """`/settings` and `/privacy`, with their buttons."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.sections: list[Callable[[int, Look], Awaitable[Screen]]] = []
        """What features add to a server's settings."""
        self._settings_opened: LRUCache[tuple[int, int], float] = LRUCache(1000)
        """By server and user, when Discord last let them use `/settings`."""
        self._exporting = asyncio.Semaphore(EXPORTS_AT_ONCE)

    @command()
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, interaction: Interaction) -> None:
        guild_id = access.member_of(interaction).guild.id
        self.require_leave_to_manage(interaction, "manage_guild")
        self._settings_opened[guild_id, interaction.user.id] = self.clock()
        await self.show_settings(interaction, guild_id)

    async def show_settings(self, interaction: Interaction, guild_id: int) -> None:
        chosen = self.display.looks.chosen(guild_id)
        look = self.look(interaction)
        servers_locale = public_locale(self.client.get_guild(guild_id), otherwise="") or None
        screen = preferences.settings(chosen.language, chosen.style, look, servers_locale)
        for section in self.sections:
            screen += await section(guild_id, look)
        await replace_private(interaction, [*screen, preferences.further_settings(look)])

    def managed_server(self, interaction: Interaction) -> int:
        """An admin can give `/settings` to anyone, and a button does not say so. So having just used it is enough."""
        guild_id = access.member_of(interaction).guild.id
        opened = self._settings_opened.get((guild_id, interaction.user.id), 0)
        if not interaction.permissions.manage_guild and self.clock() - opened > SETTINGS_OPEN_FOR:
            raise Refusal("settings_again")
        self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
        return guild_id

    @button(Action.LANGUAGE, Action.STYLE)
    async def choose(self, interaction: Interaction, route: Route) -> None:
        guild_id = self.managed_server(interaction)
        if route.action == Action.STYLE:
            style = route.value(BoardStyle)
            await self.display.looks.change(guild_id, lambda chosen: chosen._replace(style=style))
        elif route.argument in ("", *LANGUAGES):
            await self.display.looks.change(guild_id, lambda chosen: chosen._replace(language=route.argument or None))
        else:
            raise Refusal("unknown_button")
        await self.show_settings(interaction, guild_id)
        if route.action == Action.LANGUAGE:
            await self.display.reword_pings(guild_id)
        await self.display.redraw(guild_id)

    @button(Action.THREAD_SETTINGS)
    async def threads(self, interaction: Interaction, route: Route) -> None:
        await self._show_threads(interaction, self.managed_server(interaction))

    @button(Action.GAMES_CHANNEL)
    async def choose_games_channel(self, interaction: Interaction, route: Route) -> None:
        guild_id = self.managed_server(interaction)
        channel_id = interaction.channel_id if route.value(bool) else None
        if channel_id and not access.takes_threads(interaction.channel):
            raise Refusal("not_a_text_channel")
        if channel_id and (lacking := access.missing(interaction, new_thread=True)):
            raise Refusal("bot_lacks", permissions=lacking)
        await self.display.looks.change(guild_id, lambda chosen: chosen._replace(games_channel=channel_id))
        await self._show_threads(interaction, guild_id)

    @button(Action.CHALLENGE_THREADS)
    async def choose_challenge_threads(self, interaction: Interaction, route: Route) -> None:
        guild_id = self.managed_server(interaction)
        wanted = route.value(bool)
        await self.display.looks.change(guild_id, lambda chosen: chosen._replace(challenges_in_threads=wanted))
        await self._show_threads(interaction, guild_id)

    async def _show_threads(self, interaction: Interaction, guild_id: int) -> None:
        chosen = self.display.looks.chosen(guild_id)
        screen = preferences.threads(chosen.games_channel, chosen.challenges_in_threads, self.look(interaction))
        await replace_private(interaction, screen)

    @command()
    async def privacy(self, interaction: Interaction) -> None:
        await send_private(interaction, preferences.privacy(self.look(interaction), self.services.links))

    @button(Action.EXPORT)
    async def export(self, interaction: Interaction, route: Route) -> None:
        words = self.look(interaction).words
        with self.limiter.one_at_a_time("data", interaction.user.id):
            await think_privately(interaction)
            await self.display.looks.tips.save()
            async with self._exporting:
                everything = await export.gather(self.db, interaction.user.id)
                files = await export.files(everything, interaction.filesize_limit)
            for number, file in enumerate(files, 1):
                part = words("privacy.exported_part", part=number, parts=len(files)) if len(files) > 1 else ""
                await send_private(interaction, f"{words('privacy.exported')} {part}".strip(), file)

    @button(Action.ERASE)
    async def erase(self, interaction: Interaction, route: Route) -> None:
        games = await privacy.games_at_stake(self.matches, interaction.user.id)
        await replace_private(interaction, preferences.confirm_erase(self.look(interaction), games))

    @button(Action.CONFIRM_ERASE)
    async def confirm_erase(self, interaction: Interaction, route: Route) -> None:
        user_id = interaction.user.id
        look = self.look(interaction)
        games = await privacy.games_at_stake(self.matches, user_id)
        if route.optional(int) not in (None, privacy.games_mark(games)):
            await replace_private(interaction, preferences.confirm_erase(look, games, changed=True))
            return
        with self.limiter.one_at_a_time("data", user_id), self.limiter.attempt(limits.ERASURES, user_id):
            await interaction.response.defer()
            await erasing.erase(self.services, user_id)
        await replace_private(interaction, preferences.erased(look))
        await self.display.panels.remove_own(user_id)

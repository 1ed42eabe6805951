"""Moderation: Block in a user's Apps menu, and the members whom a server bars from its games under `/settings`."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.cogs.base import Cog, Someone, button, person, picked_person, reports_errors, translatable
from bot.cogs.settings import require_manager
from bot.gateway.messages import replace_private
from bot.matches import limits
from bot.matches.model.kinds import Status
from bot.matches.model.values import Person
from bot.runtime.refusal import Refusal
from bot.store import moderation as store
from bot.store.matches import NO_SERVER
from bot.ui.menus import moderation
from bot.ui.routes import Action, Route


class Moderation(Cog):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name=translatable("moderation.block"), callback=self.block)
        self.client.tree.add_command(menu)

    @reports_errors
    async def block(self, interaction: Interaction, member: Someone) -> None:
        if member.bot:
            raise Refusal("block_whom")
        await self._block(interaction, person(member))

    @button(Action.BLOCK)
    async def block_picked(self, interaction: Interaction, route: Route) -> None:
        await self._block(interaction, picked_person(interaction))

    async def _block(self, interaction: Interaction, blocked: Person) -> None:
        blocker = person(interaction.user)
        if blocked.user_id == blocker.user_id:
            raise Refusal("block_whom")
        self.limiter.spend(limits.SETTINGS_CHANGES, blocker.user_id)
        if len(await store.blocks_of(self.db, blocker.user_id)) >= limits.MAX_BLOCKS_PER_PERSON:
            raise Refusal("too_many_blocks", most=limits.MAX_BLOCKS_PER_PERSON)
        number = await store.block(self.db, blocker, blocked, interaction.guild_id or NO_SERVER)
        for match in await self.matches.of_person(blocker.user_id):
            if match.status == Status.OPEN and blocked.user_id in match.user_ids:
                with suppress(Refusal):  # It has begun meanwhile.
                    self.delivery.refresh_soon(
                        await self.matches.keep_apart(match.id, blocker.user_id, blocked.user_id)
                    )
        await replace_private(interaction, moderation.blocked(number, blocked.name, self.options_for(interaction)))

    @button(Action.BARS)
    async def bars(self, interaction: Interaction, route: Route) -> None:
        await self._show_bars(interaction, require_manager(self, interaction), route.value(int))

    @button(Action.BAR)
    async def bar(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction)
        member = picked_person(interaction)
        if len(await store.bars_of(self.db, guild_id)) >= limits.MAX_BARS_PER_SERVER:
            raise Refusal("too_many_bars", most=limits.MAX_BARS_PER_SERVER)
        await store.bar(self.db, guild_id, member)
        for match in await self.matches.of_person(member.user_id):
            if match.place.guild_id == guild_id and match.status == Status.OPEN:
                with suppress(Refusal):  # It has begun meanwhile.
                    self.delivery.refresh_soon(await self.matches.leave_lobby(match.id, member.user_id))
        for feature in self.features:
            await feature.remove_person(member.user_id, guild_id)
        await self._show_bars(interaction, guild_id)

    @button(Action.LIFT_BAR)
    async def lift_bar(self, interaction: Interaction, route: Route) -> None:
        guild_id = require_manager(self, interaction)
        await store.lift_bar(self.db, guild_id, route.value(int))
        await self._show_bars(interaction, guild_id)

    async def _show_bars(self, interaction: Interaction, guild_id: int, page: int = 0) -> None:
        barred = [(number, name) for number, name in await store.bars_of(self.db, guild_id)]
        await replace_private(interaction, moderation.bars(barred, page, self.options_for(interaction)))

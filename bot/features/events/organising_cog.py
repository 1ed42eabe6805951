"""`/event`, the organiser's buttons, and the listeners for changes on Discord that affect an event."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, person, translatable
from bot.features.events import screens, store
from bot.features.events.base_cog import TAP_LIMIT, EventCog
from bot.features.events.buttons import EventAction
from bot.features.events.changes import LEAGUE_SIGN_UP_SECONDS
from bot.features.events.event import Event, Kind, Outcome, Plan
from bot.features.events.messages import lacking_in
from bot.gateway import access
from bot.gateway.messages import replace_private, send_private
from bot.matches.actions import moderation
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY, MINUTE
from bot.store.errors import StoreError
from bot.ui.routes import Route
from rules_engine import GAMES

OPENING_LIMIT = Limit("too_often", 6, 600)
StartsIn = app_commands.Range[int, 1, 14 * DAY // MINUTE]
Name = app_commands.Range[str, 0, screens.LONGEST_NAME]
GAME_CHOICES = choices("{}.name", GAMES)


class Organising(EventCog):
    """Opens, starts and cancels events. `EventRunner` does the rest."""

    event = app_commands.Group(
        name="event",
        description=translatable("command.event"),
        default_permissions=discord.Permissions(manage_events=True),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    )

    @command(event)
    @app_commands.choices(game=GAME_CHOICES)
    async def arena(
        self,
        interaction: Interaction,
        game: str,
        starts_in: StartsIn = 10,
        minutes: app_commands.Range[int, 5, 240] = 45,
        name: Name = "",
        weekly: bool = False,
    ) -> None:
        starts_at = self.clock.wall() + starts_in * MINUTE
        await self._open(interaction, Plan(Kind.ARENA, game, name, weekly, starts_at, lasts=minutes * MINUTE))

    @command(event)
    @app_commands.choices(game=GAME_CHOICES)
    async def league(
        self,
        interaction: Interaction,
        game: str,
        starts_in: StartsIn = LEAGUE_SIGN_UP_SECONDS // MINUTE,
        days: app_commands.Range[int, 3, 90] = 21,
        name: Name = "",
        repeat: bool = False,
    ) -> None:
        starts_at = self.clock.wall() + starts_in * MINUTE
        await self._open(interaction, Plan(Kind.LEAGUE, game, name, repeat, starts_at, lasts=days * DAY))

    async def _open(self, interaction: Interaction, plan: Plan) -> None:
        member = access.member_of(interaction)
        self.require_command_permission(interaction, "manage_events")
        if not access.takes_threads(interaction.channel):
            raise Refusal("event_needs_threads")
        access.require(interaction)
        if lacking := lacking_in(interaction.channel):
            raise Refusal("bot_lacks", permissions=lacking)
        await moderation.require_not_barred(self.db, member.guild.id, member.id)
        with self.limiter.attempt(OPENING_LIMIT, member.id):
            event = await self.runner.changes.open(access.place_of(interaction), plan, person(member))
        self.runner.check(event.id)
        await self.runner.messages.post(interaction, event)

    async def _managed_event(self, interaction: Interaction, route: Route) -> Event:
        """Return the button's event. Refuse unless the caller is its organiser or a moderator."""
        self.limiter.spend(TAP_LIMIT, interaction.user.id)
        event = await self.event_of(interaction, route)
        allowed = interaction.permissions
        is_moderator = allowed.manage_events or allowed.manage_messages or allowed.manage_guild
        if not is_moderator and not (event.organiser and event.organiser.user_id == interaction.user.id):
            raise Refusal("not_organiser")
        if event.outcome:
            raise Refusal("event_over")
        return event

    @button(EventAction.START_NOW)
    async def start_now(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        await self.runner.changes.start_early(event.id)
        self.runner.check(event.id)
        await send_private(interaction, self.options_for(interaction).words("event.starting"))

    @button(EventAction.CANCEL_EVENT)
    async def cancel(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        await send_private(interaction, screens.confirm_cancel(event, self.options_for(interaction)))

    @button(EventAction.CONFIRM_CANCEL)
    async def confirm_cancel(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        await self.runner.end(event.id, Outcome.CANCELLED, person(interaction.user))
        await replace_private(interaction, self.options_for(interaction).words("event.outcome.cancelled"))

    @Cog.listener("on_guild_channel_delete")
    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    async def place_changed(self, changed: discord.abc.GuildChannel | discord.Role, *_: object) -> None:
        """Check the server's events, since a channel may have gone or a permission changed."""
        self.scheduler.spawn(self.runner.redraw(changed.guild.id))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(StoreError):
            await store.close_all(self.db, guild.id, self.clock.wall())

"""`/event`, the organiser's buttons, and the listeners for changes on Discord that affect an event."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, person, picked_person, suggestions, translatable
from bot.features.events import screens, store, typed_times
from bot.features.events.base_cog import TAP_LIMIT, EventCog
from bot.features.events.buttons import EventAction
from bot.features.events.changes import LEAGUE_SIGN_UP_SECONDS
from bot.features.events.event import Event, Kind, Outcome, Plan
from bot.features.events.messages import lacking_in
from bot.gateway import access, forms
from bot.gateway.messages import replace_private, send_private
from bot.matches.actions import moderation
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY, MINUTE
from bot.store.errors import StoreError
from bot.ui.routes import Route
from bot.ui.screen import date
from rules_engine import GAMES

OPENING_LIMIT = Limit("too_often", 6, 600)
MOVING_LIMIT = Limit("too_often", 3, 600)
"""Each move pings every entrant."""
ARENA_SIGN_UP_SECONDS = 10 * MINUTE
StartsIn = app_commands.Range[int, 1, 14 * DAY // MINUTE]
Name = app_commands.Range[str, 0, screens.LONGEST_NAME]
GAME_CHOICES = choices("{}.name", GAMES)


class Organising(EventCog):
    """Opens, moves, starts and cancels events. `EventRunner` does the rest."""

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
        starts_in: StartsIn | None = None,
        minutes: app_commands.Range[int, 5, 240] = 45,
        name: Name = "",
        weekly: bool = False,
        at: str | None = None,
        zone: str | None = None,
    ) -> None:
        zone = self._zone(interaction, zone)
        starts_at = self._start(starts_in, at, zone, usual_wait=ARENA_SIGN_UP_SECONDS)
        await self._open(interaction, Plan(Kind.ARENA, game, name, weekly, starts_at, minutes * MINUTE, zone))

    @command(event)
    @app_commands.choices(game=GAME_CHOICES)
    async def league(
        self,
        interaction: Interaction,
        game: str,
        starts_in: StartsIn | None = None,
        days: app_commands.Range[int, 3, 90] = 21,
        name: Name = "",
        repeat: bool = False,
        at: str | None = None,
        zone: str | None = None,
    ) -> None:
        zone = self._zone(interaction, zone)
        starts_at = self._start(starts_in, at, zone, usual_wait=LEAGUE_SIGN_UP_SECONDS)
        await self._open(interaction, Plan(Kind.LEAGUE, game, name, repeat, starts_at, days * DAY, zone))

    @arena.autocomplete("zone")
    @league.autocomplete("zone")
    async def suggest_zones(self, interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        found = typed_times.suggest_zones(text)
        if not text and (usual := self._zone(interaction, None)):
            found = list(dict.fromkeys([usual, *found]))
        return suggestions([(name, name) for name in found])

    def _zone(self, interaction: Interaction, typed: str | None) -> str | None:
        """Return the zone that was typed, or else the one that the server last used."""
        if typed and typed.strip():
            return typed_times.read_zone(typed)
        return typed_times.known_zone(self.delivery.styles.chosen(interaction.guild_id or 0).zone)

    async def _remember_zone(self, guild_id: int, zone: str | None) -> None:
        if zone != self.delivery.styles.chosen(guild_id).zone:
            await self.delivery.styles.change(guild_id, lambda chosen: chosen._replace(zone=zone))

    def _start(self, starts_in: int | None, at: str | None, zone: str | None, usual_wait: float) -> float:
        if at and starts_in:
            raise Refusal("two_starts")
        if at:
            return typed_times.read_time(at, zone, self.clock.wall())
        return self.clock.wall() + (starts_in * MINUTE if starts_in else usual_wait)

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
        await self._remember_zone(member.guild.id, plan.zone)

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

    @button(EventAction.MOVE)
    async def move(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        if event.has_started:
            raise Refusal("event_started")
        words = self.options_for(interaction).words
        at = forms.Field("at", words("event.move_at"), words("event.move_example"))
        zone = forms.Field(
            "zone", words("event.move_zone"), "Europe/Paris", self._zone(interaction, None), required=False
        )
        await forms.show(
            interaction, words("event.move_title"), route._replace(action=EventAction.MOVE_TYPED), [at, zone]
        )

    @button(EventAction.MOVE_TYPED)
    async def move_typed(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        answers = forms.answers(interaction)
        zone = self._zone(interaction, answers.get("zone"))
        starts_at = typed_times.read_time(answers.get("at", ""), zone, self.clock.wall())
        with self.limiter.attempt(MOVING_LIMIT, interaction.user.id):
            await self.runner.changes.move(event.id, starts_at)
        self.runner.check(event.id)
        await send_private(interaction, self.options_for(interaction).words("event.now_starts", date=date(starts_at)))
        await self._remember_zone(event.place.guild_id, zone)

    @button(EventAction.REMOVE)
    async def remove(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        await send_private(interaction, screens.whom_to_remove(event, self.options_for(interaction)))

    @button(EventAction.REMOVE_PICKED)
    async def remove_picked(self, interaction: Interaction, route: Route) -> None:
        event = await self._managed_event(interaction, route)
        entrant = picked_person(interaction, if_a_bot="not_an_entrant")
        await self.runner.changes.remove(event.id, entrant.user_id)
        self.runner.check(event.id)
        options = self.options_for(interaction)
        await replace_private(interaction, options.words("event.removed", name=options.called(entrant.name)))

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

"""Alerts: the Tell me button, and the ping for those who tapped it when someone waits for their game."""

import asyncio
import logging

import discord
from discord import Interaction

from bot.cogs.base import Cog, button, known_game, person
from bot.cogs.me import show_me
from bot.feature import Feature
from bot.features.finding import screens, store
from bot.features.finding.buttons import AlertChoice, AlertOn, FindAction
from bot.features.finding.seeks import DAILY_SEEK_SECONDS
from bot.features.finding.store import Seek
from bot.features.finding.waiting import Waiting, is_for_anyone, sought_by
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import FAILURES
from bot.gateway.messages import plain_message, replace_private, send_private
from bot.matches import limits
from bot.matches.model.kinds import Status
from bot.matches.model.match import Match
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store import expiring_messages, moderation
from bot.store.database import Transaction
from bot.store.matches import in_quick_games
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen

log = logging.getLogger(__name__)

MAX_MENTIONS_PER_PING = 25
MAX_ALERTS = 6
"""How many alerts a person may have on all servers together. `/me` lists them all."""


def _subject(waiting: Seek | Match) -> str:
    return waiting.subject if isinstance(waiting, Seek) else f"lobby:{waiting.id}"


def _may_have_had_alert(match: Match) -> bool:
    return match.place.in_server_channel and not match.terms.organised


class Alerting(Cog, Feature):
    """Sets alerts from the `/play` panel, lists them in `/me`, and sends their pings."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._waiting = Waiting(services)
        self._choosing = asyncio.Lock()

    @button(FindAction.ALERTS)
    async def alerts(self, interaction: Interaction, route: Route) -> None:
        await send_private(interaction, await self._choices(interaction))

    @button(FindAction.ALERT)
    async def choose(self, interaction: Interaction, route: Route) -> None:
        member = access.member_of(interaction)
        game, wanted = route.read(AlertChoice)
        self.limiter.spend(limits.SETTINGS_CHANGES, member.id)
        others = set(await store.alerts_of(self.db, member.id)) - {(game, member.guild.id)}
        if wanted and len(others) >= MAX_ALERTS:
            raise Refusal("too_many_alerts", most=MAX_ALERTS)
        await store.set_alert(self.db, member.guild.id, person(member), known_game(game), wanted)
        await replace_private(interaction, await self._choices(interaction))

    @button(FindAction.STOP_ALERT)
    async def stop_alert(self, interaction: Interaction, route: Route) -> None:
        game, guild_id = route.read(AlertOn)
        self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
        await store.set_alert(self.db, guild_id, person(interaction.user), game, wanted=False)
        await show_me(self, interaction)

    async def _choices(self, interaction: Interaction) -> Screen:
        member = access.member_of(interaction)
        games = [game for game, guild_id in await store.alerts_of(self.db, member.id) if guild_id == member.guild.id]
        return screens.alert_choices(games, self.options_for(interaction))

    async def me_entries(self, interaction: Interaction) -> list[Button]:
        buttons = []
        for game, guild_id in await store.alerts_of(self.db, interaction.user.id):
            guild = self.client.get_guild(guild_id)
            server = guild.name if guild else ""
            buttons.append(screens.stop_alert_button(AlertOn(game, guild_id), server, self.options_for(interaction)))
        return buttons

    def match_saved(self, match: Match) -> None:
        is_new = match.version == 0 and not match.found
        if is_new and is_for_anyone(match) and match.place.in_server_channel and match.clock.pace in screens.PACES:
            self.send_alert(match)
        if _may_have_had_alert(match) and match.just_stopped_gathering:
            self.delivery.expiring_messages.catch_up()

    async def write_at_start(self, transaction: Transaction, match: Match) -> None:
        if _may_have_had_alert(match):
            await expiring_messages.end_subject(transaction, _subject(match))

    async def write_at_end(self, transaction: Transaction, match: Match) -> None:
        if match.start is None:
            await self.write_at_start(transaction, match)

    def send_alert(self, waiting: Seek | Match) -> None:
        self.scheduler.spawn(self._ping(waiting))

    async def _ping(self, waiting: Seek | Match) -> None:
        """Ping those who could play the seek or the lobby. A late alert is useless, so a failed one is not retried."""
        place = waiting.place
        sought = sought_by(waiting)
        guild = self.client.get_guild(place.guild_id)
        if guild is None or access.bot_lacks(guild.get_channel_or_thread(place.channel_id)):
            return
        try:
            if user_ids := await self._choose_and_note(guild, waiting, sought.game):
                screen = screens.alert(user_ids, sought, self.delivery.styles.of_server(guild.id, place.locale))
                channel = self.client.get_partial_messageable(place.channel_id)
                async with self.delivery.budget.request(Priority.PING):
                    sent = await channel.send(**plain_message(screen, user_ids))
                await self._delete_with(waiting, sent.id)
        except FAILURES as error:
            log.warning("An alert was not sent on server %s: %s", guild.id, error)

    async def _delete_with(self, waiting: Seek | Match, message_id: int) -> None:
        """Have a ping deleted when its seek or its lobby ends. That may have happened while it was on its way."""
        await self.delivery.expiring_messages.add(
            waiting.place, message_id, _subject(waiting), self.clock.wall() + DAILY_SEEK_SECONDS
        )
        if isinstance(waiting, Seek):
            still_waits = await store.by_id(self.db, waiting.id) is not None
        else:
            still_waits = (await self.matches.get(waiting.id)).status == Status.OPEN
        if not still_waits:
            await self.delivery.expiring_messages.add(waiting.place, message_id)

    async def _choose_and_note(self, guild: discord.Guild, waiting: Seek | Match, game: str) -> list[int]:
        """Choose whom to ping. They are recorded first, so that no crash or second seeker takes them past a limit."""
        fitting: list[int] = []
        for user_id in await store.who_may_be_alerted(self.db, guild.id, game, self.clock.wall()):
            if len(fitting) < MAX_MENTIONS_PER_PING and await self._could_play(guild, user_id, waiting):
                fitting.append(user_id)
        if not fitting or (isinstance(waiting, Seek) and not await store.by_id(self.db, waiting.id)):
            return []
        async with self._choosing:
            still_may = await store.who_may_be_alerted(self.db, guild.id, game, self.clock.wall())
            chosen = [user_id for user_id in fitting if user_id in still_may]
            await store.note_alerted(self.db, guild.id, chosen, self.clock.wall())
        return chosen

    async def _could_play(self, guild: discord.Guild, user_id: int, waiting: Seek | Match) -> bool:
        is_their_own = user_id in ([waiting.person.user_id] if isinstance(waiting, Seek) else waiting.user_ids)
        if is_their_own or await in_quick_games(self.db, [user_id]):
            return False
        if self.matches.back_at(user_id) or await moderation.is_barred(self.db, guild.id, user_id):
            return False
        if not await self._waiting.may_play_together(user_id, waiting):
            return False
        member = await self.members.current(guild, user_id, Priority.BACKGROUND)
        return member is not None and access.can_see(member, waiting.place.channel_id)

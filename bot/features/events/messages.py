"""Sends what an event says on Discord: its one message, which is kept current, and its few pings."""

from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import Interaction

from bot.delivery.live_messages import LiveMessage, reply_with
from bot.delivery.styles import with_names_if_allowed
from bot.features.events import screens, store
from bot.features.events.buttons import EventAction, EventRef
from bot.features.events.event import REMINDER_SECONDS, Event
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import suppress_permanent_failure
from bot.gateway.messages import button_ids, message, plain_message
from bot.runtime.back_off import TryAgain
from bot.runtime.time import DAY, HOUR
from bot.services import Services, ServiceUser
from bot.store import expiring_messages
from bot.ui.options import RenderOptions
from bot.ui.routes import Route, pack
from bot.ui.screen import Screen, checksum

RESULT_RETRY_SECONDS = DAY


def lacking_in(channel: discord.abc.GuildChannel | None) -> list[str]:
    """Return the catalogue keys of the permissions that the bot lacks to hold an event there."""
    return list(dict.fromkeys(access.bot_lacks(channel) + access.bot_lacks(channel, new_thread=True)))


class EventMessages(ServiceUser):
    """Posts an event's message and keeps it current. It draws the stored event, so a lost request only delays it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._updating = self.scheduler.job("An event's message", self._update)
        self._live_messages = self.delivery.live_messages
        self._being_posted: set[int] = set()
        """The new events whose message is on its way, as the reply to their command."""

    def note_change(self, event_id: int) -> None:
        self._updating.start(event_id)

    def force_edit(self, event_id: int, message_id: int) -> None:
        """Edit the event's message even if nothing has changed."""
        self._live_messages.in_doubt.add(message_id)
        self.note_change(event_id)

    def _options(self, event: Event) -> RenderOptions:
        return self.delivery.styles.of_server(event.place.guild_id, event.place.locale)

    def _draw(self, event: Event, options: RenderOptions) -> Screen:
        guild = self.client.get_guild(event.place.guild_id)
        lacking = lacking_in(guild.get_channel(event.place.channel_id)) if guild and event.held_at else []
        return screens.event_message(event, lacking, options)

    async def post(self, interaction: Interaction, event: Event) -> None:
        """Reply with a new event's message. If the reply fails, the message is posted in the background."""
        self._being_posted.add(event.id)
        try:
            await self._save(event.id, *await reply_with(interaction, self._options(event), partial(self._draw, event)))
        finally:
            self._being_posted.discard(event.id)
            self.note_change(event.id)

    async def redraw_if_tapped(self, interaction: Interaction, event: Event) -> None:
        """Answer a tap on the event's message by drawing it again. Replies land in any order, so an edit follows."""
        if not interaction.message or interaction.message.id != event.message_id:
            return
        options = self._options(event)
        reply = interaction.response.edit_message
        try:
            await with_names_if_allowed(options, lambda options: reply(**message(self._draw(event, options))))
        finally:
            self.force_edit(event.id, interaction.message.id)

    def delete_if_duplicate(self, tapped: discord.Message, event: Event) -> None:
        """Delete a tapped message if it is a duplicate, left when Discord took a post but its id was never learned."""
        is_whole_event = tapped.flags.components_v2 and not tapped.flags.ephemeral  # A ping is a plain message.
        own_button = str(Route(EventAction.STANDINGS, argument=pack(EventRef(event.id))))
        if is_whole_event and own_button in button_ids(tapped) and event.message_id not in (None, tapped.id):
            self.delivery.table_sync.delete_tapped(event.place, tapped.id)

    async def ping(
        self,
        event: Event,
        about: str,
        user_ids: Sequence[int],
        draw: Callable[[Sequence[int], RenderOptions], Screen],
        delete_at: float | None = None,
    ) -> None:
        """Ping users in the event's channel or, if that is gone, in the server's games channel or system channel.

        For a few minutes, Discord drops a second ping `about` the same thing, so a crash does not double one.
        A ping with a `delete_at` is about the start, and replaces the last such one.
        """
        user_ids = [user_id for user_id in user_ids if not self.matches.back_at(user_id)]
        channel_id = self._where_to_ping(event)
        if not user_ids or channel_id is None:
            return
        send = partial(self.client.get_partial_messageable(channel_id).send, nonce=_nonce(event, about))
        with suppress_permanent_failure():
            async with self.delivery.budget.request(Priority.PING):
                sent = await with_names_if_allowed(
                    self._options(event), lambda options: send(**plain_message(draw(user_ids, options), user_ids))
                )
            if delete_at:
                await expiring_messages.end_subject(self.db, _subject(event))
                place = event.place._replace(channel_id=channel_id)
                await self.delivery.expiring_messages.add(place, sent.id, _subject(event), delete_at)

    async def _tell_of_start(self, event: Event) -> None:
        """Ping the entrants if the start has been moved, and remind the early ones when an arena is near."""
        delete_at = event.starts_at + REMINDER_SECONDS
        if event.moves_untold:
            user_ids = [entrant.person.user_id for entrant in event.active]
            about = f"move to {event.starts_at} from {event.drawn}"
            await self.ping(event, about, user_ids, partial(screens.moved_ping, event), delete_at)
            await store.note_moves_told(self.db, event)
        if event.is_arena and not event.reminded and 0 < event.starts_at - self.clock.wall() <= REMINDER_SECONDS + 1:
            user_ids = [each.person.user_id for each in event.active if each.changed_at < event.starts_at - HOUR]
            await self.ping(event, f"reminder {event.starts_at}", user_ids, partial(screens.reminder, event), delete_at)
            await store.update(self.db, event.id, reminded=True)

    def _where_to_ping(self, event: Event) -> int | None:
        guild = self.client.get_guild(event.place.guild_id)
        if guild is None:
            return None
        games_channel = guild.get_channel(self.delivery.styles.chosen(guild.id).games_channel or 0)
        channel = guild.get_channel(event.place.channel_id) or games_channel or guild.system_channel
        return channel.id if channel and not access.bot_lacks(channel) else None

    async def _update(self, event_id: int) -> None:
        if event_id in self._being_posted:
            return  # `post` starts this job again when it is done.
        event = await store.read(self.db, event_id)
        guild = self.client.get_guild(event.place.guild_id) if event else None
        if event is None or guild is None or guild.unavailable:
            return
        if not event.has_started and not event.outcome:
            await self._tell_of_start(event)
        if event.message_id:
            self._live_messages.when_deleted[event.message_id] = partial(self.note_change, event_id)
        channel = guild.get_channel(event.place.channel_id)
        live = self._live_message(event)
        is_wanted = event.message_id or not event.announced  # That of an event long over is not posted again.
        if channel and is_wanted and self._live_messages.is_out_of_date(live):
            if self._may_show(event, channel):
                self._updating.start(event_id, after=await self._live_messages.update(live, Priority.PING))
                return
            if event.ended_at is None or self.clock.wall() < event.ended_at + RESULT_RETRY_SECONDS:
                raise TryAgain
        if event.outcome and not event.live_games:
            await self._close(event)

    def _live_message(self, event: Event) -> LiveMessage:
        draw = partial(self._draw, event)
        save = partial(self._save, event.id)
        live = LiveMessage(event.place.channel_id, event.message_id, event.drawn, self._options(event), draw, save)
        return live._replace(must_stay=True, nonce=_nonce(event, f"message {event.drawn}"))

    async def _save(self, event_id: int, message_id: int | None, drawn: int) -> None:
        await store.update(self.db, event_id, message_id=message_id, drawn=drawn)

    def _may_show(self, event: Event, channel: discord.abc.GuildChannel) -> bool:
        lacking = access.bot_lacks(channel)
        return "permission.view_channel" not in lacking if event.message_id else not lacking

    async def _close(self, event: Event) -> None:
        """Ping everyone that the event is over, since an edit notifies nobody, and mark it as settled."""
        if not event.announced:
            people = [entrant.person for entrant in event.staying] + ([event.organiser] if event.organiser else [])
            user_ids = list(dict.fromkeys(person.user_id for person in people))
            await self.ping(event, "end", user_ids, partial(screens.closing_call, event))
        await expiring_messages.end_subject(self.db, _subject(event))
        self.delivery.expiring_messages.catch_up()
        await store.update(self.db, event.id, announced=True, settled=True)
        self._live_messages.when_deleted.pop(event.message_id, None)
        self._live_messages.in_doubt.discard(event.message_id)


def _subject(event: Event) -> str:
    return f"event:{event.id}"


def _nonce(event: Event, about: str) -> int:
    return checksum([str(event.place.channel_id), str(event.id), about])

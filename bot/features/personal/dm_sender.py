"""The requests that send, edit and delete one person's DM. `dm_notifier.py` decides when.

Each raises DmRefused if Discord refuses it for good, and one of FAILURES if it is worth trying again.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.delivery.styles import with_names_if_allowed
from bot.features.personal import screens, store, waiting
from bot.features.personal.store import Mailbox
from bot.gateway.budget import Priority
from bot.gateway.failures import TRANSIENT_FAILURES, Failure, failure_kind
from bot.gateway.messages import button_ids, plain_message
from bot.matches import rows
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.matches.model.values import Person
from bot.runtime.time import MINUTE
from bot.services import ServiceUser
from bot.store import matches as match_store
from bot.store.database import Database, Transaction
from bot.store.matches import NO_SERVER
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen, checksum

DM_COOLDOWN_SECONDS = 10 * MINUTE
MESSAGES_SEARCHED = 50
"""How many of a conversation's messages are searched for a DM that may have got through."""
DMS_CLOSED_CODES = (50007, 50278)


class DmRefused(Exception):
    """Discord will not let the bot write to this person."""


async def games_to_list(db: Database | Transaction, user_id: int) -> list[Match]:
    return waiting.for_a_dm(user_id, rows.readable(await match_store.of_person(db, user_id)))


class DmSender(ServiceUser):
    """Sends DMs. It first notes in the mailbox that one is on its way, so that no crash loses or doubles it."""

    def cooldown_left(self, box: Mailbox) -> float:
        """Return the seconds until another DM may be sent, rounded because a timer may fire a moment early."""
        return round((box.sent_at or 0) + DM_COOLDOWN_SECONDS - self.clock.wall(), 2)

    async def open(self, person: Person, locale: str) -> None:
        """Open a DM channel with the person, unless their mailbox has one, and store their language."""
        if await store.mailbox(self.db, person.user_id):
            await store.update_mailbox(self.db, person.user_id, locale=locale)
            return
        async with self._request(person.user_id, Priority.AWAITED):
            channel = await self.client.create_dm(discord.Object(person.user_id))
        await store.open_mailbox(self.db, person, channel.id, locale)

    async def send(self, user_id: int, priority: Priority, is_wanted: Callable[[Mailbox, list[Match]], bool]) -> None:
        """Send a new DM. The games are read only once the budget allows the request, so that the list is current."""
        async with self._request(user_id, priority):
            async with self.db.transaction() as transaction:
                box = await store.mailbox(transaction, user_id)
                games = await games_to_list(transaction, user_id)
                if box is None or self.cooldown_left(box) > 0 or not is_wanted(box, games):
                    return
                box = box._replace(telling=" ".join(map(waiting.notice_id, waiting.worth_a_dm(user_id, games))))
                await store.update_mailbox(transaction, user_id, telling=box.telling)
            # For a few minutes Discord drops a second message with this nonce, in case a first is still on its way.
            send = partial(self._channel(box).send, nonce=checksum([str(box.channel_id), str(box.message_id)]))
            sent = await self._show(send, box, user_id, games)
            await self._note_sent(box, user_id, sent.id, self._checksum(box, user_id, games))

    async def edit(self, box: Mailbox, user_id: int, games: Sequence[Match]) -> None:
        """Bring the latest DM up to date, which notifies nobody."""
        drawn = self._checksum(box, user_id, games)
        if box.message_id and drawn != box.drawn:
            async with self._request(user_id, Priority.DIRECT):
                await self._show(self._channel(box).get_partial_message(box.message_id).edit, box, user_id, games)
            await store.update_mailbox(self.db, user_id, drawn=drawn)

    async def finish_sending(self, user_id: int, priority: Priority) -> Mailbox | None:
        """Find out whether a DM that a crash or an outage left in doubt got through, and delete the one before it.

        Return the mailbox as it then is.
        """
        box = await store.mailbox(self.db, user_id)
        if box and box.telling is not None:
            await self._check_if_sent(box, user_id, priority)
            box = await store.mailbox(self.db, user_id)
        if box and box.replaced_id:
            async with self._request(user_id, priority):
                await self._channel(box).get_partial_message(box.replaced_id).delete()
            await store.update_mailbox(self.db, user_id, replaced_id=None)
            box = await store.mailbox(self.db, user_id)
        return box

    async def _check_if_sent(self, box: Mailbox, user_id: int, priority: Priority) -> None:
        async with self._request(user_id, priority):
            async for found in self._channel(box).history(limit=MESSAGES_SEARCHED):
                if found.id > (box.message_id or 0) and _is_a_dm_of_ours(found):
                    await self._note_sent(box, user_id, found.id, drawn=0)
                    return
        await store.update_mailbox(self.db, user_id, telling=None)

    async def _note_sent(self, box: Mailbox, user_id: int, message_id: int, drawn: int) -> None:
        sent = {"message_id": message_id, "sent_at": self.clock.wall(), "told": box.telling, "drawn": drawn}
        await store.update_mailbox(self.db, user_id, **sent, replaced_id=box.message_id, telling=None)

    @asynccontextmanager
    async def _request(self, user_id: int, priority: Priority) -> AsyncIterator[None]:
        """Wait for the budget, and turn a lasting failure into DmRefused. A message that is gone is no failure."""
        try:
            async with self.delivery.budget.request(priority):
                yield
        except discord.HTTPException as error:
            if failure_kind(error) in TRANSIENT_FAILURES:
                raise
            if failure_kind(error) == Failure.MESSAGE_GONE:
                return
            if error.code in DMS_CLOSED_CODES:
                await store.update_mailbox(self.db, user_id, telling=None)
            else:  # The conversation may be another application's, so the next try asks for it again.
                await store.drop_mailbox(self.db, user_id)
            raise DmRefused from error

    async def _show(
        self, request: Callable[..., Awaitable[discord.Message]], box: Mailbox, user_id: int, games: Sequence[Match]
    ) -> discord.Message:
        draw = partial(_draw, user_id, games)
        return await with_names_if_allowed(self._options(box), lambda options: request(**plain_message(draw(options))))

    def _checksum(self, box: Mailbox, user_id: int, games: Sequence[Match]) -> int:
        return checksum(_draw(user_id, games, self._options(box)))

    def _options(self, box: Mailbox) -> RenderOptions:
        return self.delivery.styles.of_reader(box.locale, NO_SERVER)

    def _channel(self, box: Mailbox) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(box.channel_id)


def _draw(user_id: int, games: Sequence[Match], options: RenderOptions) -> Screen:
    return screens.direct_message([(public(match), match.is_turn_of(user_id)) for match in games], user_id, options)


def _is_a_dm_of_ours(found: discord.Message) -> bool:
    """Return whether it has the Stop DMs button, which a table or a ping in the same conversation lacks."""
    return str(screens.STOP_DMS) in button_ids(found)

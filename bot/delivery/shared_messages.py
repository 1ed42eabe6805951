"""Takes an erased person's name off the messages that people have shared, such as a leaderboard."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from discord import Interaction

from bot.delivery.part import Common, Part
from bot.delivery.styles import with_names_if_allowed
from bot.delivery.table_sync import TableSync
from bot.gateway import access
from bot.gateway.failures import suppress_permanent_failure
from bot.gateway.messages import Arguments, message, plain_message
from bot.gateway.tokens import Token
from bot.gateway.transport import TokenLost
from bot.matches.model.scene import scene
from bot.matches.model.values import Person, Place, PlaceKind
from bot.matches.results import standings
from bot.runtime.refusal import Refusal
from bot.store import people, shared_messages as store
from bot.store.shared_messages import SharedMessage
from bot.ui.menus import records
from bot.ui.options import RenderOptions
from bot.ui.routes import PageOf, unpack
from rules_engine import GAMES


class Drawing(NamedTuple):
    """A function that draws a shared message, and the users whom it names."""

    draw: Callable[[RenderOptions], Arguments]
    user_ids: Collection[int]


class SharedMessages(Part):
    """Remembers whom each message names, and draws it again when one of them is erased."""

    def __init__(self, common: Common, table_sync: TableSync) -> None:
        super().__init__(common)
        self._table_sync = table_sync
        self._redrawing = common.scheduler.job("Taking names off shared messages", self._redraw_outdated)

    async def note_reply(
        self, interaction: Interaction, sent: object, subject: str = "", user_ids: Iterable[int] = ()
    ) -> None:
        """Remember a public reply, given what discord.py returned for it. With no `subject`, it names the caller."""
        token = Token.of(interaction, self._clock())
        if isinstance(sent, discord.WebhookMessage):
            message_id = token.follow_up_id = sent.id
        else:
            message_id = getattr(sent, "message_id", None) or (await interaction.original_response()).id
        self._tokens.editing[message_id] = token
        place = access.place_of(interaction)
        if not subject:
            caller = Person(interaction.user.id, interaction.user.display_name)
            await people.remember(self._db, place.guild_id, [caller])
            user_ids = [caller.user_id]
        await self.note(place, message_id, subject, user_ids)

    async def note(self, place: Place, message_id: int, subject: str, user_ids: Iterable[int]) -> None:
        """Remember that a message names these users. Its `subject` is a kind, a colon and an argument."""
        shared = SharedMessage(message_id, place.guild_id, place.channel_id, place.locale, place.kind, subject)
        await store.add(self._db, shared, user_ids)
        self.catch_up()

    def catch_up(self) -> None:
        """Start redrawing the messages that name someone who has been erased."""
        self._redrawing.start()

    async def _redraw_outdated(self) -> None:
        for shared in await store.outdated(self._db):
            named: Collection[int] = ()
            with suppress_permanent_failure(), suppress(TokenLost):
                named = await self._redraw(shared)
            async with self._db.transaction() as transaction:
                await store.note_redrawn(transaction, shared, named)

    async def _redraw(self, shared: SharedMessage) -> Collection[int]:
        """Edit or delete the message, and return the users whom it still names."""
        kind = PlaceKind.CHANNEL if shared.place_kind == PlaceKind.CHANNEL else PlaceKind.GUEST
        place = Place(shared.server_id, shared.channel_id, str(shared.locale), kind)
        transport = self._table_sync.transport_to(place, may_reopen=True)
        subject, _, argument = str(shared.subject).partition(":")
        with suppress(Refusal):  # What it showed is gone.
            if drawing := await self._draw(place.guild_id, subject, argument):
                options = self._styles.of_server(place.guild_id, place.locale)
                await with_names_if_allowed(
                    options, lambda options: transport.edit(shared.message_id, drawing.draw(options))
                )
                return drawing.user_ids
        await transport.delete(shared.message_id)
        return ()

    async def _draw(self, guild_id: int, kind: str, argument: str) -> Drawing | None:
        """Draw a shared leaderboard or game from the database. Any other kind of message is a feature's."""
        if kind == "leaders" and (wanted := unpack(argument, PageOf)).game in GAMES:
            leaders = await standings.leaders(self._db, guild_id, *wanted, self._clock.wall())
            draw = partial(records.leaderboard, wanted.game, leaders, shared=True)
            return Drawing(lambda options: message(draw(options)), leaders.user_ids)
        if kind == "game":
            match = await self._matches.get(argument)
            final = scene(match, None)
            named = match.original_user_ids
            if (await self._matches.full_history(match)).moves:  # Then it is a plain message, above its animation.
                return Drawing(lambda options: plain_message([records.shared_game(final, options)]), named)
            return Drawing(lambda options: message(records.game_without_moves(final, options)), named)
        for feature in self._features:
            if drawing := await feature.draw_shared(guild_id, kind, argument):
                return drawing
        return None

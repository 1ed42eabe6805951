"""What arenas and leagues share: checking who is still there, seating a pair, and changing a game."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord

from bot.features.events import store
from bot.features.events.changes import Changes
from bot.features.events.event import Entrant, Event, Game, Outcome
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.matches import seating
from bot.matches.actions.lobby import Request
from bot.matches.model.errors import Unreadable
from bot.matches.model.kinds import Ending
from bot.matches.model.match import Match
from bot.matches.model.values import Place, Terms
from bot.runtime.refusal import Refusal
from bot.services import ServiceUser
from bot.store import moderation
from bot.store.database import Transaction


class PairingRule(ServiceUser):
    """The base of `Arena` and `League`."""

    async def advance(self, event: Event, guild: discord.Guild, now: float) -> Outcome | None:
        """Do whatever is due in a running event. Return its outcome if it is to end."""
        raise NotImplementedError

    def next_check(self, event: Event, now: float) -> float:
        """Return the seconds until a running event needs its next check, unless something happens first."""
        return event.format.check_seconds

    async def give_back(self, event: Event, seconds: float) -> None:
        """Give the event's games back the time that an outage took. Fast clocks do that by themselves."""

    async def check_for_leavers(self, event: Event, guild: discord.Guild) -> None:
        """Remove those who have left the server, before each `advance`. An arena checks each pair instead."""

    async def remove_absent(self, event: Event, guild: discord.Guild, entrants: Iterable[Entrant]) -> set[int]:
        """Take out whoever has left the server, cannot see the channel or may get no game, and return their ids.

        It asks Discord, and raises FAILURES.
        """

        async def is_there(user_id: int) -> bool:
            member = await self.members.current(guild, user_id, Priority.BACKGROUND)
            if member is None or (event.takes_entries and await moderation.is_barred(self.db, guild.id, user_id)):
                return False
            channel_id = event.place.channel_id
            return access.can_see(member, channel_id) or access.is_hidden_from_bot(guild.get_channel(channel_id))

        entrants = list(entrants)
        answers = await asyncio.gather(*(is_there(entrant.person.user_id) for entrant in entrants))
        gone = [entrant for entrant, answer in zip(entrants, answers, strict=True) if not answer]
        for entrant in gone:
            with suppress(Refusal):  # They have left meanwhile.
                await Changes(self.services).leave(event.id, entrant.person.user_id)
        return {entrant.id for entrant in gone}

    async def seat(self, event: Event, first: Entrant, second: Entrant, place: Place, table: int | None = None) -> None:
        """Start a game for a pair, unless the event, either entrant or the place has changed since it was read."""
        people = [first.person, second.person]

        async def note_game(transaction: Transaction, match_id: str) -> None:
            if not await store.add_game(transaction, match_id, first, second):
                raise Refusal("moved_on")

        request = Request(event.plan.game, pace=event.format.pace)
        terms = Terms(organised=True, table_number=table)
        with suppress(Refusal):
            match = await seating.in_organised_game(self.matches, place, people, request, terms, note_game)
            self.delivery.queue_refresh(match)

    async def change(self, games: Iterable[Game], change: Callable[[Match], None]) -> None:
        """Make the change to each of these games that is still being played, and show it."""
        for game in games:
            try:
                async with self.matches.changing(game.match_id) as match:
                    match.require_playing()
                    change(match)
            except Unreadable:
                await self.matches.abandon(game.match_id)
            except Refusal:
                continue
            else:
                self.delivery.queue_refresh(match)

    async def stop(self, games: Iterable[Game]) -> None:
        """End these games with no result."""
        await self.change(games, lambda match: match.close(Ending.STOPPED, self.clock.wall()))

    async def end_games(self, event: Event) -> None:
        """End the games of an event that is over. Whoever cancelled it resigns those of their own that count."""
        user_id = event.canceller.user_id if event.canceller else 0
        for game in event.live_games:
            with suppress(Refusal):  # It has ended meanwhile, or is damaged.
                if await self.matches.stakes_in_stopping(await self.matches.get(game.match_id), user_id):
                    self.delivery.queue_refresh(await self.matches.resign(game.match_id, user_id, is_away=True))
        await self.stop(event.live_games)

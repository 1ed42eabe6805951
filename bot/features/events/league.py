"""The rules of a league: everyone plays everyone in their group at once, until the games or the season are over."""

from functools import partial

import discord

from bot.features.events import pairing, screens, store
from bot.features.events.event import Entrant, Event, Game, Outcome, State
from bot.features.events.messages import EventMessages
from bot.features.events.pairing_rule import PairingRule
from bot.matches.actions import organised, turns
from bot.matches.model.kinds import Ending
from bot.matches.model.match import Match
from bot.matches.model.values import ThreadWait
from bot.runtime.time import DAY
from bot.services import Services

WARNING_SECONDS = 3 * DAY
"""How long before the end each table says what happens to an unfinished game."""
FREQUENT_CHECK_SECONDS = 5
"""The gap between two checks until every group has had its ping, and again once the season's time is up."""


def _groups(event: Event) -> dict[int, list[Entrant]]:
    groups: dict[int, list[Entrant]] = {}
    for entrant in event.entrants:
        groups.setdefault(entrant.group, []).append(entrant)
    return groups


def _unmade_games(event: Event) -> list[tuple[Entrant, Entrant]]:
    """Return the pairs that have no game yet. Games are made one by one, so that no other table has to wait."""
    made = {frozenset(game.entrants) for game in event.games}
    entrants = {entrant.id: entrant for entrant in event.entrants}
    pairs = [pair for group in _groups(event).values() for pair in pairing.round_robin([each.id for each in group])]
    return [(entrants[first], entrants[second]) for first, second in pairs if frozenset((first, second)) not in made]


def _is_awaited(game: Game) -> bool:
    """Return whether the group's ping waits for this game's table. If its thread was refused, that may take days."""
    return game.live and not game.has_table and game.thread_wait != ThreadWait.REFUSED


class League(PairingRule):
    """Runs a league. A game's clock starts with its group's one ping, which waits for all the group's tables."""

    def __init__(self, services: Services, messages: EventMessages) -> None:
        super().__init__(services)
        self._messages = messages

    def next_check(self, event: Event, now: float) -> float:
        ends_in = (event.ends_at or 0) - now
        all_pinged = all(entrant.called for entrant in event.entrants)
        if event.held_at is None and (ends_in <= 0 or not all_pinged):
            return FREQUENT_CHECK_SECONDS
        return min([event.format.check_seconds, *(wait for wait in (ends_in - WARNING_SECONDS, ends_in) if wait > 0)])

    async def give_back(self, event: Event, seconds: float) -> None:
        def put_off_deadline(match: Match) -> None:
            if match.clock.paused_at is None:
                match.give_back(min(seconds, self.clock.wall() - match.clock.active_at))

        await self.change(event.live_games, put_off_deadline)

    async def advance(self, event: Event, guild: discord.Guild, now: float) -> Outcome | None:
        ends_at = event.ends_at or 0
        if unmade := _unmade_games(event):
            for first, second in unmade:
                await self.seat(event, first, second, event.place._replace(thread_wait=ThreadWait.ASKED))
            return None
        if not event.live_games:
            return Outcome.PLAYED if len(event.staying) > 1 else Outcome.DESERTED
        await self._forfeit_for_leavers(event)
        if now >= ends_at:
            if self.delivery.availability.confirms(guild.id, self.clock.of(ends_at) - 1):
                await self.change(event.live_games, lambda match: organised.end_by_time_used(match, self.clock.wall()))
            return None
        if now >= ends_at - WARNING_SECONDS:
            unwarned = [game for game in event.live_games if game.closes_at != ends_at]
            await self.change(unwarned, lambda match: match.set_terms(match.terms._replace(closes_at=ends_at)))
        await self._start_clocks(event)
        return None

    async def check_for_leavers(self, event: Event, guild: discord.Guild) -> None:
        """Check that those who missed a deadline are still on the server. Discord does not say when someone leaves."""
        lately = [game for game in event.games if game.timed_out and (game.ended_at or 0) >= event.tended_at]
        suspects = {entrant_id for game in lately for entrant_id in game.entrants}
        await self.remove_absent(event, guild, [entrant for entrant in event.active if entrant.id in suspects])

    async def _forfeit_for_leavers(self, event: Event) -> None:
        """Forfeit the games of those who left. If both did, the first to go loses. Erasure resigns games by itself."""
        left_at = {entrant.id: entrant.changed_at for entrant in event.entrants if entrant.state == State.LEFT}
        for game in event.live_games:
            if leavers := [each for each in game.entrants if each in left_at]:
                seat = game.entrants.index(min(leavers, key=left_at.__getitem__))
                await self.change([game], partial(self._forfeit, seat))

    def _forfeit(self, seat: int, match: Match) -> None:
        turns.forfeit(match, seat, Ending.FORFEITED, self.clock.wall())

    async def _start_clocks(self, event: Event) -> None:
        """Ping each group whose tables are ready, and start its clocks. A later table gets a ping of its own."""
        for number, group in _groups(event).items():
            games = [game for game in event.live_games if game.group == number]
            was_pinged = all(entrant.called for entrant in group)
            if not was_pinged:
                if event.held_at is not None or any(map(_is_awaited, games)):
                    continue
                user_ids = [entrant.person.user_id for entrant in group if entrant.state == State.IN]
                await self._messages.ping(event, f"group {number}", user_ids, partial(screens.group_ping, event))
                await store.note_pinged(self.db, event.id, number)
            held = [game for game in games if not game.has_deadline and not game.thread_wait]
            await self.change(held, partial(self._start_clock, with_ping=was_pinged))

    def _start_clock(self, match: Match, with_ping: bool) -> None:
        if match.clock.deadline is None:
            match.restart_clock(self.clock.wall())
            if not with_ping:
                match.withdraw_ping()

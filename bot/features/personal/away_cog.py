"""Away and I'm back, in `/me`. What an absence does to a match is in `matches/actions/away.py`."""

import math
from contextlib import suppress

from discord import Interaction

from bot.cogs.base import Cog, button, person
from bot.cogs.me import show_me
from bot.feature import Feature
from bot.features.personal import screens, store
from bot.features.personal.buttons import PersonalAction
from bot.gateway.messages import acknowledge, replace_private
from bot.matches import limits
from bot.matches.model.match import Match
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY
from bot.services import Services
from bot.ui.routes import Route
from bot.ui.screen import Screen

MOST_DAYS_AT_ONCE = 14
MOST_DAYS_IN_A_YEAR = 28
YEAR = 365 * DAY


class Away(Cog, Feature):
    """Stores each absence, keeps `Matches.away_until` in step with that, and has the person's matches follow."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._telling_matches = self.scheduler.job("Telling someone's matches of an absence", self._tell_matches)
        self._coming_back = self.scheduler.job("Ending an absence", self._come_back)

    async def cog_load(self) -> None:
        for user_id, ends_at in await store.latest_absences(self.db, self.clock.wall() - MOST_DAYS_AT_ONCE * DAY):
            self.matches.away_until[user_id] = ends_at

    async def come_online(self) -> None:
        """Go through the matches of all who are or were lately away, in case the bot was killed before it had."""
        for user_id in filter(None, self.matches.away_until):
            self._telling_matches.start(user_id)

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        if guild_id is None:
            self.matches.away_until.pop(user_id, None)

    def match_saved(self, match: Match) -> None:
        mover = match.change.moved_by
        if mover and not match.is_private and self.matches.back_at(mover):
            self._coming_back.start(mover)

    async def me_section(self, interaction: Interaction) -> Screen:
        return screens.absence(self.matches.back_at(interaction.user.id), self.options_for(interaction))

    @button(PersonalAction.AWAY)
    async def away(self, interaction: Interaction, route: Route) -> None:
        user_id = interaction.user.id
        days = route.optional(int)
        with self.limiter.one_at_a_time("away", user_id):
            left = await self._days_left(user_id)
            most = min(left, MOST_DAYS_AT_ONCE)
            if self.matches.back_at(user_id):
                await show_me(self, interaction)
            elif most == 0:
                raise Refusal("no_days_away", most=MOST_DAYS_IN_A_YEAR)
            elif days is None or not 1 <= days <= most:
                await replace_private(interaction, screens.how_long_away(most, left, self.options_for(interaction)))
            else:
                await self._go_away(interaction, days)

    async def _days_left(self, user_id: int) -> int:
        """Return how many more days the person may take. A day that was begun counts whole."""
        lengths = await store.absence_lengths(self.db, user_id, since=self.clock.wall() - YEAR)
        return max(0, MOST_DAYS_IN_A_YEAR - sum(math.ceil(round(seconds) / DAY) for seconds in lengths))

    async def _go_away(self, interaction: Interaction, days: int) -> None:
        user_id = interaction.user.id
        self.limiter.spend(limits.SETTINGS_CHANGES, user_id)
        await acknowledge(interaction)
        now = self.clock.wall()
        await store.add_absence(self.db, person(interaction.user), now, now + days * DAY, forget_before=now - YEAR)
        self.matches.away_until[user_id] = now + days * DAY
        await self._telling_matches.run(user_id)
        await show_me(self, interaction)

    @button(PersonalAction.BACK)
    async def back(self, interaction: Interaction, route: Route) -> None:
        self.limiter.spend(limits.SETTINGS_CHANGES, interaction.user.id)
        await self._come_back(interaction.user.id)
        await show_me(self, interaction)

    async def _come_back(self, user_id: int) -> None:
        await store.end_absence(self.db, user_id, self.clock.wall())
        self.matches.away_until.pop(user_id, None)
        self._telling_matches.start(user_id)

    async def _tell_matches(self, user_id: int) -> None:
        """Save each of the person's matches that is behind, since a match follows `away_until` whenever it is saved."""
        for found in await self.matches.of_person(user_id):
            seat = found.seat_of(user_id)
            if found.is_private or seat is None or found.seats[seat].away_until == self.matches.back_at(user_id):
                continue
            with suppress(Refusal):  # It has been erased, or is damaged.
                async with self.matches.changing(found.id) as match:
                    match.skip_redraw()
                self.delivery.queue_refresh(match)

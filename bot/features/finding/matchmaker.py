"""Pairs seekers. Each new seek is saved first, and then tried against those who wait, one at a time on each server."""

from contextlib import suppress
from functools import partial

import discord

from bot.delivery import visibility
from bot.features.finding import store
from bot.features.finding.alert_cog import Alerting
from bot.features.finding.seeks import Seeks, live_until
from bot.features.finding.store import Seek
from bot.features.finding.waiting import Waiting
from bot.gateway import access
from bot.matches import seating
from bot.matches.actions import lobby
from bot.matches.actions.lobby import Request
from bot.matches.model.kinds import Pace
from bot.matches.model.match import Match
from bot.matches.seating import Seeker
from bot.runtime.back_off import TryAgain
from bot.runtime.refusal import Refusal
from bot.services import Services, ServiceUser
from bot.store.matches import in_quick_games


class Matchmaker(ServiceUser):
    """Pairs seeks in the background, since it may have to ask Discord about a member and no reply can wait for that."""

    def __init__(self, services: Services, seeks: Seeks, alerting: Alerting) -> None:
        super().__init__(services)
        self._seeks = seeks
        self._alerting = alerting
        self._waiting = Waiting(services)
        self._pairing = self.scheduler.job("Pairing", self._try, at_once=1, queue_of=lambda guild_id, *_: guild_id)

    def consider(self, guild_id: int, seek_id: int, wanted_id: int | None = None) -> None:
        """Queue a new seek, to be paired in the background. `wanted_id` is another seek, to try before the rest."""
        self._pairing.start(guild_id, seek_id, True, wanted_id)

    async def recover(self) -> None:
        """Try every stored seek again, in case the bot was killed between saving one and trying it."""
        for guild_id, seek_id in await store.every_seek(self.db):
            await self._pairing.run(guild_id, seek_id, False, None)
        await self._seeks.lines.redraw(guild_id=None)

    async def _try(self, guild_id: int, seek_id: int, is_new: bool, wanted_id: int | None) -> None:
        guild = self.client.get_guild(guild_id)
        if guild and guild.unavailable:
            raise TryAgain
        seek = await store.by_id(self.db, seek_id)
        if guild and seek and await self._try_to_seat(guild, seek, wanted_id) and is_new:
            self._seeks.lines.check(guild_id, seek.person.user_id)
            self.delivery.play_panels.note_news(guild_id)
            self._alerting.send_alert(seek)

    async def _try_to_seat(self, guild: discord.Guild, seek: Seek, wanted_id: int | None) -> bool:
        """Seat the seeker with the first who fits. Return whether they are left waiting."""
        user_id = seek.person.user_id
        waiting = await self._waiting.in_order(guild.id, user_id)
        fitting = [each for each in waiting if self._waiting.fits(seek.sought, each)]
        for other in sorted(fitting, key=lambda each: each.id != wanted_id):
            if not await self._waiting.may_play_together(user_id, other):
                continue
            member = await self._member(guild, seek)
            if member is None:
                return False
            with suppress(Refusal):  # One of them has just stopped or been seated, or is in too many games.
                if isinstance(other, Seek):
                    await self._try_to_pair(member, seek, other)
                else:
                    await self._try_to_join(member, seek, other)
            if await store.by_id(self.db, seek.id) is None:
                return False
        return True

    async def _member(self, guild: discord.Guild, seek: Seek) -> discord.Member | None:
        """Return the seeker as a member. If they have left the server, end their seek and return None."""
        member = await self.members.current(guild, seek.person.user_id)
        if member is None:
            await self._seeks.end([seek], "stopped")
        return member

    async def _try_to_pair(self, member: discord.Member, seek: Seek, other: Seek) -> None:
        first, second = pair = sorted([other, seek], key=lambda each: each.queued_at)
        channel_id = self._waiting.channel_for_games(member.guild, first.place.channel_id, second.place.channel_id)
        if not access.can_see(member, channel_id):
            return
        other_member = await self._member(member.guild, other)
        if other_member is None or not access.can_see(other_member, channel_id):
            return
        user_ids = [each.person.user_id for each in pair]
        is_busy = bool(await in_quick_games(self.db, user_ids))
        pace = self._pace_for(pair, is_busy)
        if pace.is_quick and is_busy:
            return
        place = first.place._replace(channel_id=channel_id)
        seekers = [Seeker(each.person, each.sought.pace) for each in pair]
        take = partial(self._seeks.take, pair, user_ids if pace.is_quick else [])
        match = await seating.in_new_thread(self.matches, place, seekers, Request(seek.sought.game, pace=pace), take)
        self._seeks.point_to(pair, match)

    def _pace_for(self, pair: list[Seek], is_busy: bool) -> Pace:
        """Return the pace that one of the two chose. If neither did, it is live while both are there and free."""
        for seek in pair:
            if seek.sought.pace != Pace.ANY:
                return seek.sought.pace
        return Pace.LIVE if self.clock.wall() <= min(map(live_until, pair)) and not is_busy else Pace.DAILY

    async def _try_to_join(self, member: discord.Member, seek: Seek, match: Match) -> None:
        if not await visibility.member_sees(self.db, member, match.place):
            return
        if match.clock.is_quick and await in_quick_games(self.db, [member.id]):
            return
        gone = [user_id for user_id in match.user_ids if not await self.members.current(member.guild, user_id)]
        if gone:
            match = await self.matches.drop_absent(match.id, gone)
            self.delivery.refresh_soon(match)
        is_quick = match.clock.is_quick or seek.sought.pace.is_quick
        take = partial(self._seeks.take, [seek], [*match.user_ids, member.id] if is_quick else [])
        seeker = Seeker(seek.person, seek.sought.pace)
        match = await seating.in_lobby(self.matches, match.id, seeker, lobby.line_up(match), take)
        self._seeks.point_to([seek], match)
        self.delivery.refresh_soon(match)

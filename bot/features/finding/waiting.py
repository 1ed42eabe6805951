"""Finds who waits on a server, with a seek, a challenge or a lobby, and where a game with them would be played."""

from collections import Counter

import discord

from bot.delivery import visibility
from bot.features.finding import screens, store
from bot.features.finding.buttons import Sought
from bot.features.finding.screens import Waiter
from bot.features.finding.store import Seek
from bot.gateway import access
from bot.matches.actions import lobby, moderation
from bot.matches.model.kinds import Pace, Status
from bot.matches.model.match import Match
from bot.services import ServiceUser
from bot.store.matches import in_quick_games
from bot.ui.routes import Action, Route


def sought_by(waiting: Seek | Match) -> Sought:
    return waiting.sought if isinstance(waiting, Seek) else Sought(waiting.game, waiting.clock.pace)


def is_for_anyone(match: Match) -> bool:
    """Return whether this is a challenge or a lobby with a free seat, and none kept for a friend."""
    return match.status == Status.OPEN and lobby.has_room(match) and not any(seat.invited for seat in match.seats)


class Waiting(ServiceUser):
    """Answers questions about who waits. It writes nothing, and sends no request to Discord."""

    async def lobbies(self, guild_id: int) -> list[Match]:
        """Return the open lobbies. Leave out a quick one whose people now play elsewhere."""
        found = []
        for match in filter(is_for_anyone, await self.matches.on_server(guild_id, Status.OPEN)):
            if not match.clock.is_quick or not await in_quick_games(self.db, match.user_ids, but_for=match.id):
                found.append(match)
        return found

    async def counts(self, guild_id: int) -> Counter[str]:
        """Count the people who wait for each game."""
        counted = Counter({row[0]: row[1] for row in await store.counts(self.db, guild_id)})
        for match in await self.lobbies(guild_id):
            counted[match.game] += len(match.user_ids)
        return counted

    async def in_order(self, guild_id: int, user_id: int) -> list[Seek | Match]:
        """Return the others who wait: first any lobby that is about to start, then the longest waiting."""
        seeks = await store.queue(self.db, guild_id, self.clock.wall())
        lobbies = await self.lobbies(guild_id)
        waiting: list[tuple[float, Seek | Match]] = [
            *((seek.queued_at, seek) for seek in seeks if seek.person.user_id != user_id),
            *((-1 if m.clock.cutoff else m.created_at, m) for m in lobbies if user_id not in m.user_ids),
        ]
        return [each for _, each in sorted(waiting, key=lambda pair: pair[0])]

    def fits(self, sought: Sought, other: Seek | Match) -> bool:
        """Return whether the other waits for such a game. A lobby of any pace can be live only for a while."""
        if not isinstance(other, Seek) and other.clock.pace == Pace.ANY and sought.pace == Pace.LIVE:
            return other.game == sought.game and lobby.could_be_live(other, self.clock.wall())
        return sought.fits(sought_by(other))

    async def shown_to(self, member: discord.Member, but_for_lobby_in: int | None = None) -> list[Waiter]:
        """Return those who wait, and whom this member could play now. The core offers a channel's lobby by itself."""
        is_playing = await in_quick_games(self.db, [member.id])
        found = []
        for other in await self.in_order(member.guild.id, member.id):
            sought = sought_by(other)
            if (sought.pace.is_quick and is_playing) or not await self.would_fit(member, other):
                continue
            if isinstance(other, Seek):
                found.append(Waiter(other.person.name, *sought, screens.route_to_seek(other.id)))
            elif other.place.channel_id != but_for_lobby_in or other.place.thread_wait:
                found.append(Waiter(other.seats[lobby.OPENER].name, *sought, Route(Action.JOIN, other.id)))
        return found

    async def would_fit(self, member: discord.Member, other: Seek | Match) -> bool:
        """Return whether the member can see where that game would be, and is welcome in it."""
        if isinstance(other, Seek):
            can_see = access.can_see(member, self.channel_for_games(member.guild, other.place.channel_id))
        else:
            can_see = await visibility.member_sees(self.db, member, other.place)
        return can_see and await self.may_play_together(member.id, other)

    async def may_play_together(self, user_id: int, other: Seek | Match) -> bool:
        """Return whether no block or removal keeps this person from the other seeker, or out of the lobby."""
        if isinstance(other, Seek):
            return not await moderation.is_blocked_either_way(self.db, user_id, [other.person.user_id])
        return await moderation.is_welcome(self.db, other, user_id)

    def channel_for_games(self, guild: discord.Guild, *channel_ids: int) -> int:
        """Return the server's games channel, or else the first of these that still exists. For a thread, its parent."""
        for channel_id in (self.delivery.styles.chosen(guild.id).games_channel, *channel_ids):
            channel = guild.get_channel_or_thread(channel_id or 0)
            if isinstance(channel, discord.Thread) and access.takes_threads(channel.parent):
                return channel.parent_id
            if channel:
                return channel.id
        return channel_ids[0]

"""The Find button and those that follow it, from choosing a pace to Stop looking."""

from collections import Counter

import discord
from discord import Interaction

from bot.cogs.base import Cog, button, known_game, person
from bot.cogs.practice import practise
from bot.delivery import visibility
from bot.feature import Feature
from bot.features.finding import screens, store
from bot.features.finding.alert_cog import Alerting
from bot.features.finding.buttons import FindAction, Sought
from bot.features.finding.matchmaker import Matchmaker
from bot.features.finding.seeks import QUICK_SEEK_SECONDS, Seeks
from bot.features.finding.store import Seek
from bot.features.finding.waiting import Waiting, sought_by
from bot.gateway import access
from bot.gateway.messages import replace_private, send_private, think_privately
from bot.matches.actions import moderation
from bot.matches.actions.lobby import OPENER, Request
from bot.matches.model.kinds import Ending
from bot.matches.model.match import Match
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store.matches import in_quick_games
from bot.ui.routes import PracticeChoice, Route

SEEK_LIMIT = Limit("too_often", 10, 60)


class Seeking(Cog, Feature):
    """Answers each tap on Find, and each start command that names no opponent."""

    def __init__(self, services: Services, seeks: Seeks, alerting: Alerting) -> None:
        super().__init__(services)
        self._waiting = Waiting(services)
        self._seeks = seeks
        self._matchmaker = Matchmaker(services, seeks, alerting)

    async def come_online(self) -> None:
        await self._matchmaker.recover()

    async def answer_find(self, interaction: Interaction, game: str) -> bool:
        member = access.member_of(interaction)
        await moderation.require_not_barred(self.db, member.guild.id, member.id)
        counts: Counter[Sought] = Counter()
        for sought in [Sought(game, pace) for pace in screens.PACES]:
            for other in await self._waiting.in_order(member.guild.id, sought, member.id):
                if await self._would_fit(member, other):
                    counts[sought] += 1 if isinstance(other, Seek) else len(other.user_ids)
        await send_private(interaction, screens.which_pace(game, counts, self.options_for(interaction)))
        return True

    async def offer_opponent(self, interaction: Interaction, request: Request) -> bool:
        """Offer an opponent who already waits: at the command's pace or, if it gives none, at any."""
        member = access.member_of(interaction)
        await moderation.require_not_barred(self.db, member.guild.id, member.id)
        paces = [request.pace] if interaction.namespace.pace else screens.PACES
        is_playing = await in_quick_games(self.db, [member.id])
        for sought in [Sought(request.game, pace) for pace in paces if pace in screens.PACES]:
            if sought.pace.is_quick and is_playing:
                continue
            for other in await self._waiting.in_order(member.guild.id, sought, member.id):
                if not _is_lobby_here(interaction, other) and await self._would_fit(member, other):
                    name = other.person.name if isinstance(other, Seek) else other.seats[OPENER].name
                    await send_private(interaction, screens.offer(name, sought, request, self.options_for(interaction)))
                    return True
        return False

    async def _would_fit(self, member: discord.Member, other: Seek | Match) -> bool:
        if isinstance(other, Seek):
            can_see = access.can_see(member, self._waiting.channel_for_games(member.guild, other.place.channel_id))
        else:
            can_see = await visibility.member_sees(self.db, member, other.place)
        return can_see and await self._waiting.may_play_together(member.id, other)

    @button(FindAction.SEEK)
    async def seek(self, interaction: Interaction, route: Route) -> None:
        await self._seek(interaction, _sought(route))

    @button(FindAction.SEEK_FIRST)
    async def seek_first(self, interaction: Interaction, route: Route) -> None:
        """Seek again after a no-show. Anyone may, but only a player who came, and taps soon, goes to the front."""
        match = await self.matches.get(route.match_id)
        if match.ending != Ending.NO_SHOW:
            raise Refusal("unknown_button")
        came = match.seat_of(interaction.user.id) not in (None, match.note_seat)
        is_fresh = self.clock.wall() - (match.ended_at or 0) < QUICK_SEEK_SECONDS
        await self._seek(interaction, sought_by(match), at_the_front=came and is_fresh)

    async def _seek(self, interaction: Interaction, sought: Sought, at_the_front: bool = False) -> None:
        member = access.member_of(interaction)
        self.limiter.spend(SEEK_LIMIT, member.id)
        place = access.place_of(interaction)
        place = place._replace(channel_id=self._waiting.channel_for_games(member.guild, place.channel_id))
        _require_playable(member, place.channel_id)
        await moderation.require_not_barred(self.db, place.guild_id, member.id)
        await self.matches.require_room(member.id)
        self.members.note_here(member)
        seek = await self._seeks.add(person(member), place, sought, at_the_front)
        if seek is None:
            await self._show_outcome(interaction, sought)
            return
        self._matchmaker.consider(place.guild_id, seek.id)
        await self._seeks.answer(interaction, seek)

    async def _show_outcome(self, interaction: Interaction, sought: Sought) -> None:
        """Show someone who has no such seek the game that they have instead, or else that they are not looking."""
        guild_id = interaction.guild_id or 0
        match_id = await store.already_found(self.db, guild_id, interaction.user.id, sought, self.clock.wall())
        if match_id is None:
            await replace_private(interaction, screens.ended(sought, "stopped", self.options_for(interaction)))
            return
        match = await self.matches.get(match_id)
        if sought.pace.is_quick and (not match.found or sought_by(match) != sought or match.revision):
            raise Refusal("one_quick_game", link=f"<#{match.place.channel_id}>")
        await self.delivery.status_replies.point_to(interaction, match)

    @button(FindAction.STOP)
    async def stop(self, interaction: Interaction, route: Route) -> None:
        sought = _sought(route)
        seeks = await store.of_person(self.db, interaction.user.id)
        meant = [seek for seek in seeks if seek.place.guild_id == interaction.guild_id and seek.sought == sought]
        await self._seeks.end(meant, "stopped")
        await self._show_outcome(interaction, sought)

    @button(FindAction.PRACTISE)
    async def practise(self, interaction: Interaction, route: Route) -> None:
        """Start a practice game in a new message, since the tapped one goes on showing the seek."""
        await think_privately(interaction)
        await practise(self, interaction, PracticeChoice(route.argument))


def _is_lobby_here(interaction: Interaction, other: Seek | Match) -> bool:
    """Return whether it is a lobby in this very channel, which the core offers by itself."""
    is_here = other.place.channel_id == interaction.channel_id and not other.place.thread_wait
    return is_here and not isinstance(other, Seek)


def _sought(route: Route) -> Sought:
    sought = route.read(Sought)
    if sought.pace not in screens.PACES:
        raise Refusal("unknown_button")
    return Sought(known_game(sought.game), sought.pace)


def _require_playable(member: discord.Member, channel_id: int) -> None:
    channel = member.guild.get_channel_or_thread(channel_id)
    if not access.bot_can_open_thread(channel) and (lacking := access.bot_lacks(channel)):
        raise Refusal("bot_lacks_there", permissions=lacking, link=f"<#{channel_id}>")
    if channel is None or not access.can_see(member, channel_id):
        raise Refusal("games_channel_hidden")
    allowed = channel.permissions_for(member)
    if not allowed.send_messages and not allowed.send_messages_in_threads:
        raise Refusal("you_lack", permissions=["permission.send_messages_in_threads"])

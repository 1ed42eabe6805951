"""The Find button and those that follow it, from choosing a pace to Stop looking."""

import discord
from discord import Interaction

from bot.cogs.base import Cog, button, known_game, person
from bot.cogs.practice import practise
from bot.delivery import visibility
from bot.feature import Feature
from bot.features.finding import line_store, screens, store
from bot.features.finding.alert_cog import Alerting
from bot.features.finding.buttons import FindAction, Sought
from bot.features.finding.matchmaker import Matchmaker
from bot.features.finding.seeks import QUICK_SEEK_SECONDS, Seeks
from bot.features.finding.waiting import Waiting, sought_by
from bot.gateway import access
from bot.gateway.messages import button_ids, replace_private, send_private, tapped_id, think_privately
from bot.matches.actions import moderation
from bot.matches.actions.lobby import Request
from bot.matches.model.kinds import Ending, Pace
from bot.matches.model.match import Match
from bot.matches.model.values import Person, Place
from bot.runtime.limiter import Limit
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store.moderation import is_barred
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
        others = sorted(await self._waiting.shown_to(member), key=lambda other: other.game != game)
        await send_private(interaction, screens.which_pace(game, others, self.options_for(interaction)))
        return True

    async def offer_opponent(self, interaction: Interaction, request: Request) -> bool:
        """Offer an opponent who already waits: at the command's pace or, if it gives none, at any."""
        member = access.member_of(interaction)
        await moderation.require_not_barred(self.db, member.guild.id, member.id)
        for other in await self._waiting.shown_to(member, but_for_lobby_in=interaction.channel_id):
            fits = request.pace == Pace.ANY or other.pace == request.pace
            if other.game == request.game and fits:
                await send_private(interaction, screens.offer(other, request, self.options_for(interaction)))
                return True
        return False

    @button(FindAction.SEEK)
    async def seek(self, interaction: Interaction, route: Route) -> None:
        await self._seek(interaction, _sought(route))

    @button(FindAction.TAKE)
    async def take(self, interaction: Interaction, route: Route) -> None:
        """Answer Play: seek the same game, from that person first. Its owner gets their own search, to stop it."""
        member = access.member_of(interaction)
        await moderation.require_not_barred(self.db, member.guild.id, member.id)
        wanted = await store.by_id(self.db, route.value(int))
        if wanted is None or wanted.place.guild_id != member.guild.id:
            await self._delete_if_left_over(interaction)
            raise Refusal("seek_gone")
        if wanted.person.user_id == member.id:
            await self._seeks.answer(interaction, wanted)
        elif await self._waiting.would_fit(member, wanted):
            await self._seek(interaction, wanted.sought, wanted_id=wanted.id)
        else:
            raise Refusal("not_open_to_you")

    async def _delete_if_left_over(self, interaction: Interaction) -> None:
        """Delete a tapped line that no row knows of, as after a restored backup."""
        place = access.place_of(interaction)
        tapped = interaction.message
        is_a_line = tapped and not tapped.flags.ephemeral and tapped_id(interaction) in button_ids(tapped)
        if tapped and is_a_line and not await line_store.is_line(self.db, place.guild_id, tapped.id):
            self.delivery.table_sync.delete_tapped(place, tapped.id)

    def match_saved(self, match: Match) -> None:
        missing = match.seats[match.note_seat]
        if match.change.ended and match.ending == Ending.NO_SHOW and missing.user_id and missing.live_until:
            self.scheduler.spawn(self._seek_daily(Person(missing.user_id, missing.name), match))

    async def _seek_daily(self, seeker: Person, missed: Match) -> None:
        """Put back, as daily, the seek of someone who took any pace and was not there for a live game."""
        guild = self.client.get_guild(missed.place.guild_id)
        if guild and not await is_barred(self.db, guild.id, seeker.user_id):
            place = missed.place._replace(channel_id=self._waiting.channel_for_games(guild, missed.place.channel_id))
            if seek := await self._seeks.add(seeker, place, Sought(missed.game, Pace.DAILY), line_in=place):
                self._matchmaker.consider(guild.id, seek.id)

    @button(FindAction.SEEK_FIRST)
    async def seek_first(self, interaction: Interaction, route: Route) -> None:
        """Seek again after a no-show. Anyone may, but only a player who came, and taps soon, goes to the front."""
        match = await self.matches.get(route.match_id)
        if match.ending != Ending.NO_SHOW:
            raise Refusal("unknown_button")
        came = match.seat_of(interaction.user.id) not in (None, match.note_seat)
        is_fresh = self.clock.wall() - (match.ended_at or 0) < QUICK_SEEK_SECONDS
        await self._seek(interaction, sought_by(match), at_the_front=came and is_fresh)

    async def _seek(
        self, interaction: Interaction, sought: Sought, at_the_front: bool = False, wanted_id: int | None = None
    ) -> None:
        member = access.member_of(interaction)
        self.limiter.spend(SEEK_LIMIT, member.id)
        here = access.place_of(interaction)
        place = here._replace(channel_id=self._waiting.channel_for_games(member.guild, here.channel_id))
        _require_playable(member, place.channel_id)
        await moderation.require_not_barred(self.db, place.guild_id, member.id)
        await self.matches.require_room(member.id)
        self.members.note_here(member)
        line_in = await self._place_for_line(interaction, member.guild, place)
        seek = await self._seeks.add(person(member), place, sought, line_in, at_the_front)
        if seek is None:
            await self._show_outcome(interaction, sought)
            return
        self._matchmaker.consider(place.guild_id, seek.id, wanted_id)
        await self._seeks.answer(interaction, seek)

    async def _place_for_line(self, interaction: Interaction, guild: discord.Guild, games_place: Place) -> Place:
        """Return the channel of the tap, if its readers could take up the seek, or else the one for the game."""
        here = access.place_of(interaction)
        can_post = not isinstance(interaction.channel, discord.Thread) and not access.bot_lacks_here(interaction)
        if can_post and await visibility.readers_see(self.db, guild, here.channel_id, games_place):
            return here
        return games_place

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

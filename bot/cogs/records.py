"""Stats, leaderboards and replays, and sharing a leaderboard or a game."""

import io
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, Someone, button, choices, command, known_game, suggestions
from bot.cogs.services import Services
from bot.display import access, visibility
from bot.display.looks import with_names_if_allowed
from bot.display.messages import message, plain_message, replace_private, send_private, think_privately
from bot.display.shared_messages import Drawing
from bot.matches import limits, private, replays, standings
from bot.matches.match import Match
from bot.matches.refusal import Refusal
from bot.matches.scene import Scene, public, scene
from bot.store.errors import StoreError
from bot.store.matches import NO_SERVER
from bot.ui import paging, records, refusals, typed
from bot.ui.arguments import PageOf, ReplayStep
from bot.ui.games import FACES
from bot.ui.look import Look
from bot.ui.routes import Action, Route, unpack
from bot.ui.screen import Screen, lines
from rules_engine import GAMES

SUGGESTED_FROM = 100
"""How many of a server's latest matches `/replay` searches. An older one is reached by its button, or its id."""
SUGGESTIONS_KEPT_FOR = 20
"""Seconds. Discord asks again at each key that is typed."""


class Records(Cog):
    """`/stats`, `/leaderboard` and `/replay`, with their buttons."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.sections: list[Callable[[Interaction, int], Awaitable[Screen]]] = []
        """What features add to the `/stats` of a user."""
        self._suggested: TTLCache[Hashable, list[tuple[str, str]]] = TTLCache(50, SUGGESTIONS_KEPT_FOR, self.clock)
        """By channel and user, the labels and ids of the latest matches."""
        self.display.shared_messages.drawers.update(leaders=self._leaders_afresh, game=self._game_afresh)

    @command()
    async def stats(self, interaction: Interaction, player: Someone | None = None) -> None:
        player = player or interaction.user
        place = access.place_of(interaction)
        if not place.on_server and player != interaction.user:
            raise Refusal("own_stats_only")
        found = await standings.records_of(self.db, place.guild_id, player.id, interaction.user.id)
        if place.on_server and player == interaction.user:
            found = private.with_practice(found, await standings.records_of(self.db, NO_SERVER, player.id, 0))
        added = [block for section in self.sections for block in await section(interaction, player.id)]
        screen = records.stats(player.display_name, found, self.look(interaction), place.is_rated, added)
        await send_private(interaction, screen)

    @command()
    @app_commands.choices(game=choices("{}.name", GAMES))
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        for name in [game] if game else GAMES:
            leaders = await self._leaders(interaction, name, 0)
            if leaders.rows or game:
                await self._show_leaders(interaction, name, leaders)
                return
        raise Refusal("no_leaders")

    @button(Action.LEADERS)
    async def leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        leaders = await self._leaders(interaction, known_game(game), min(page, 1_000_000))
        await self._show_leaders(interaction, game, leaders)

    @button(Action.SHARE_LEADERS)
    async def share_leaders(self, interaction: Interaction, route: Route) -> None:
        game, page = route.read(PageOf)
        leaders = await self._leaders(interaction, known_game(game), page)
        draw = partial(records.leaderboard, game, leaders, shared=True)
        await self.share(interaction, draw, f"leaders:{route.argument}", leaders.user_ids)

    async def _leaders_afresh(self, guild_id: int, argument: str) -> Drawing:
        game, page = unpack(argument, PageOf)
        leaders = await standings.leaders(self.db, guild_id, known_game(game), page, self.clock.wall())
        return Drawing(lambda look: message(records.leaderboard(game, leaders, look, shared=True)), leaders.user_ids)

    async def _game_afresh(self, guild_id: int, match_id: str) -> Drawing:
        match = await self.matches.get(match_id)
        final = scene(match, None)
        if (await self.matches.full_history(match)).moves:  # Then it is a plain message, above its animation.
            return Drawing(lambda look: plain_message([records.shared_game(final, look)]), match.original_user_ids)
        return Drawing(lambda look: message(_without_moves(final, look)), match.original_user_ids)

    async def _show_leaders(self, interaction: Interaction, game: str, leaders: standings.Leaders) -> None:
        """Reply at once. Then see whether those on the page are still on the server, and take off any who are not."""
        look = self.look(interaction)
        await replace_private(interaction, records.leaderboard(game, leaders, look))
        guild = access.our_server(interaction)
        while guild and await self.members.any_newly_gone(guild, leaders.user_ids):
            leaders = await self._leaders(interaction, game, leaders.page)
            await interaction.edit_original_response(**message(records.leaderboard(game, leaders, look)))

    async def _leaders(self, interaction: Interaction, game: str, page: int) -> standings.Leaders:
        if not interaction.guild_id:
            raise Refusal("server_only")
        return await standings.leaders(self.db, interaction.guild_id, game, page, self.clock.wall())

    async def _latest(self, interaction: Interaction, limit: int) -> list[Match]:
        """The finished games here that the caller may see, and their own from away from servers, practice included."""
        place = access.place_of(interaction)
        here: list[Match] = []
        for searched in (limit, SUGGESTED_FROM):  # The second time, only if some were hidden.
            latest = await self.matches.finished(place.guild_id, place.channel_id, searched)
            here = await visibility.shown_to_caller(self.db, interaction, latest)
            if len(here) == len(latest):
                break
        own = await self.matches.finished_by(interaction.user.id, NO_SERVER, limit)
        by_id = {match.id: match for match in here + own}
        return sorted(by_id.values(), key=lambda match: match.ended_at or 0, reverse=True)[:limit]

    async def _step(self, interaction: Interaction, match_id: str, step: int) -> Screen:
        match, whole = await self.finished_match(interaction, match_id)
        steps = replays.steps(whole)
        last = len(steps) - 1
        step = min(step, last)
        known = replays.at_step(match, match.original_seat_of(interaction.user.id), whole, steps, step)
        return records.replay(known, step, last, await self.look_for_match(interaction, match))

    @command()
    async def replay(self, interaction: Interaction, match: str | None = None) -> None:
        if match is not None:
            match_id = records.match_named(match)
        elif latest := await self._latest(interaction, 1):
            match_id = latest[0].id
        else:
            raise Refusal("no_replays")
        await send_private(interaction, await self._step(interaction, match_id, 0))

    @replay.autocomplete("match")
    async def suggest_match(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        with suppress(Refusal, StoreError), self.limiter.one_at_a_time("suggesting", interaction.user.id):
            so_far = typed.clean(current)
            labelled = await self._labelled(interaction, afresh=not so_far)
            return suggestions([each for each in labelled if not so_far or so_far in typed.fold(each[0])])
        return []

    async def _labelled(self, interaction: Interaction, afresh: bool) -> list[tuple[str, str]]:
        key = (interaction.channel_id, interaction.user.id)
        if not afresh and (kept := self._suggested.get(key)) is not None:
            return kept
        look = self.look(interaction)
        latest = await self._latest(interaction, paging.MOST_SUGGESTIONS if afresh else SUGGESTED_FROM)
        labelled = [(records.replay_choice(public(match), look), match.id) for match in latest]
        if afresh:
            self._suggested.pop(key, None)
        else:
            self._suggested[key] = labelled
        return labelled

    @button(Action.REPLAY)
    async def replay_tapped(self, interaction: Interaction, route: Route) -> None:
        await send_private(interaction, await self._step(interaction, route.match_id, 0))

    @button(Action.STEP)
    async def step(self, interaction: Interaction, route: Route) -> None:
        await replace_private(interaction, await self._step(interaction, route.match_id, route.read(ReplayStep).step))

    @button(Action.DOWNLOAD)
    async def download(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self.finished_match(interaction, route.match_id)
        look = await self.look_for_match(interaction, match)
        content = records.file_header(scene(match, None, whole), look) + replays.notation(whole)
        await send_private(interaction, look.words("done.notation"), (f"{match.game}-{match.id}.txt", content))

    @button(Action.SHARE_GAME)
    async def share_game(self, interaction: Interaction, route: Route) -> None:
        match, whole = await self.finished_match(interaction, route.match_id)
        if FACES[match.game].frame is None:
            raise Refusal("unknown_button")
        guild = access.our_server(interaction)
        if guild and match.original_seat_of(interaction.user.id) is None:  # Its own players may tell of it anywhere.
            channel_id = interaction.channel_id or 0
            if not await visibility.readers_see(self.db, guild, channel_id, match.place):
                raise Refusal("share_hidden")
        final = scene(match, None)
        if not whole.moves:
            await self.share(interaction, partial(_without_moves, final), f"game:{match.id}", match.original_user_ids)
            return
        lacking = access.caller_lacks(interaction)
        obstacle = Refusal("share_you_lack", permissions=lacking) if lacking else None
        user_id = interaction.user.id
        name = f"{match.game}-{match.id}.gif"
        with self.limiter.attempt(limits.SHARES, user_id), self.display.studio.booked_by(user_id):
            await (think_privately(interaction) if obstacle else interaction.response.defer())
            animation = partial(records.animation, final, replays.frames(whole))
            picture = animation(self.public_look(interaction))
            drawn = await self.display.studio.draw(picture)

        async def post(look: Look) -> object:
            file = discord.File(io.BytesIO(drawn), name, description=picture.alt_text)
            return await interaction.followup.send(**plain_message([animation(look).caption]), file=file)

        if obstacle is None:
            try:
                sent = await with_names_if_allowed(self.public_look(interaction), post)
                await self.display.shared_messages.note_reply(
                    interaction, sent, f"game:{match.id}", match.original_user_ids
                )
                return
            except discord.Forbidden:
                obstacle = Refusal("share_refused")
        reason = refusals.sentence(obstacle, self.look(interaction))
        await send_private(interaction, reason, (name, drawn), picture.alt_text)


def _without_moves(final: Scene, look: Look) -> Screen:
    return [lines(records.shared_game(final, look), look.words("replay.no_moves"))]

"""`/replay`, and the buttons that step through a finished game, download it and share it."""

import io
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord import Interaction
from discord.app_commands import Choice

from bot.cogs.base import Cog, button, command, suggestions
from bot.delivery import visibility
from bot.delivery.styles import with_names_if_allowed
from bot.gateway import access
from bot.gateway.messages import plain_message, replace_private, send_private, think_privately
from bot.matches import limits
from bot.matches.model.match import Match
from bot.matches.model.scene import public, scene
from bot.matches.results import replays
from bot.runtime.refusal import Refusal
from bot.services import Services
from bot.store.errors import StoreError
from bot.store.matches import NO_SERVER
from bot.ui import paging, refusals, typed
from bot.ui.games import GAME_UIS
from bot.ui.menus import records
from bot.ui.options import RenderOptions
from bot.ui.routes import Action, ReplayStep, Route
from bot.ui.screen import Screen

MATCHES_SEARCHED = 100
"""How many of a server's latest matches `/replay` searches. An older one is reached by its button, or its id."""
SUGGESTION_CACHE_SECONDS = 20
"""Discord asks for suggestions again at each key that is typed."""


class Replays(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._suggested: TTLCache[Hashable, list[tuple[str, str]]] = TTLCache(50, SUGGESTION_CACHE_SECONDS, self.clock)
        """The labels and ids of the latest matches, by channel and user."""

    async def _latest(self, interaction: Interaction, limit: int) -> list[Match]:
        """Return the latest finished games here that the caller may see, and their own from DMs and practice."""
        place = access.place_of(interaction)
        here: list[Match] = []
        for searched in (limit, MATCHES_SEARCHED):  # The second time, only if some were hidden.
            latest = await self.matches.finished(place.guild_id, place.channel_id, searched)
            here = await visibility.shown_to_caller(self.db, interaction, latest)
            if len(here) == len(latest):
                break
        own = await self.matches.finished_by(interaction.user.id, NO_SERVER, limit)
        by_id = {match.id: match for match in here + own}
        return sorted(by_id.values(), key=lambda match: match.ended_at or 0, reverse=True)[:limit]

    async def _step(self, interaction: Interaction, match_id: str, step: int) -> Screen:
        match, history = await self.finished_match(interaction, match_id)
        steps = replays.steps(history)
        last = len(steps) - 1
        step = min(step, last)
        viewed = replays.at_step(match, match.original_seat_of(interaction.user.id), history, steps, step)
        return records.replay(viewed, step, last, await self.options_for_match(interaction, match), steps[step])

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
            labelled = await self._labelled_matches(interaction, afresh=not so_far)
            return suggestions([each for each in labelled if not so_far or so_far in typed.fold(each[0])])
        return []

    async def _labelled_matches(self, interaction: Interaction, afresh: bool) -> list[tuple[str, str]]:
        key = (interaction.channel_id, interaction.user.id)
        if not afresh and (kept := self._suggested.get(key)) is not None:
            return kept
        options = self.options_for(interaction)
        latest = await self._latest(interaction, paging.MAX_SUGGESTIONS if afresh else MATCHES_SEARCHED)
        labelled = [(records.replay_choice(public(match), options), match.id) for match in latest]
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
        match, history = await self.finished_match(interaction, route.match_id)
        options = await self.options_for_match(interaction, match)
        content = records.file_header(scene(match, None, history), options) + replays.notation(history)
        await send_private(interaction, options.words("done.notation"), (f"{match.game}-{match.id}.txt", content))

    @button(Action.SHARE_GAME)
    async def share_game(self, interaction: Interaction, route: Route) -> None:
        match, history = await self.finished_match(interaction, route.match_id)
        if GAME_UIS[match.game].frame is None:
            raise Refusal("unknown_button")
        guild = access.our_server(interaction)
        if guild and match.original_seat_of(interaction.user.id) is None:  # Its own players may share it anywhere.
            channel_id = interaction.channel_id or 0
            if not await visibility.readers_see(self.db, guild, channel_id, match.place):
                raise Refusal("share_hidden")
        final = scene(match, None)
        subject = f"game:{match.id}"
        if not history.moves:
            await self.share(interaction, partial(records.game_without_moves, final), subject, match.original_user_ids)
            return
        lacking = access.caller_lacks(interaction)
        obstacle = Refusal("share_you_lack", permissions=lacking) if lacking else None
        user_id = interaction.user.id
        name = f"{match.game}-{match.id}.gif"
        with self.limiter.attempt(limits.SHARES, user_id), self.delivery.worker.limited_for(user_id):
            await (think_privately(interaction) if obstacle else interaction.response.defer())
            animation = partial(records.animation, final, replays.frames(history))
            picture = animation(self.public_options(interaction))
            drawn = await self.delivery.worker.call(picture.draw, *picture.arguments)

        async def post(options: RenderOptions) -> object:
            file = discord.File(io.BytesIO(drawn), name, description=picture.alt_text)
            return await interaction.followup.send(**plain_message([animation(options).caption]), file=file)

        if obstacle is None:
            try:
                sent = await with_names_if_allowed(self.public_options(interaction), post)
                await self.delivery.shared_messages.note_reply(interaction, sent, subject, match.original_user_ids)
                return
            except discord.Forbidden:
                obstacle = Refusal("share_refused")
        reason = refusals.sentence(obstacle, self.options_for(interaction))
        await send_private(interaction, reason, (name, drawn), picture.alt_text)

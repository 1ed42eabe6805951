"""Opening a match: here, in a new thread, or in place of an overdue one."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord import Interaction

from bot.cogs.base import Cog, Services, Someone, button, choices, known_game, person
from bot.display import access
from bot.display.messages import FAILURES, whisper
from bot.matches.clock import PACES
from bot.matches.errors import Busy, Refusal
from bot.matches.lobby import Place, Request
from bot.matches.scene import public
from bot.matches.turns import STAND_IN
from bot.recent import Recent
from bot.ui import menus, names, routes
from bot.ui.routes import Route
from rules_engine.ai import LEVELS

DOUBLE_TAP_SECONDS = 15
LEVEL_CHOICES = choices("level.{}", LEVELS)
PACE_CHOICES = choices("pace.{}", PACES)


def _place(interaction: Interaction) -> Place:
    locale = interaction.guild_locale or interaction.locale
    return Place(interaction.guild_id or 0, interaction.channel_id or 0, str(locale))


def _thread_parent(interaction: Interaction) -> discord.TextChannel | None:
    channel = interaction.channel
    return channel if isinstance(channel, discord.TextChannel) and not channel.is_news() else None


class Starting(Cog):
    """The base of each game's cog."""

    async def start_match(self, interaction: Interaction, opponent: Someone | None, request: Request) -> None:
        if opponent and opponent == self.client.user:
            request = request._replace(computer=request.computer or STAND_IN)
        elif opponent and opponent.bot:
            raise Refusal("challenge_bot")
        elif opponent and not interaction.guild_id:
            raise Refusal("alone_here")
        elif opponent:
            request = request._replace(opponent=person(opponent))
        elif not interaction.guild_id:
            request = request._replace(computer=request.computer or STAND_IN)
        try:
            await self.open_here(interaction, request)
        except Busy:
            await self.offer_way_out(interaction, request)

    async def open_here(self, interaction: Interaction, request: Request) -> None:
        access.require(interaction)
        match = await self.matches.open(_place(interaction), person(interaction.user), request)
        await self.stage.show_table(interaction, match)

    async def offer_way_out(self, interaction: Interaction, request: Request) -> None:
        threads = _thread_parent(interaction) is not None
        await whisper(
            interaction, menus.busy(public(await self.here(interaction)), request, self.look(interaction), threads)
        )


class Opening(Starting):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._used: Recent[int, float] = Recent(1000)
        """When each private message last opened a match, so that a double tap opens one."""

    @button("practice")
    async def practice(self, interaction: Interaction, route: Route) -> None:
        request = Request(known_game(route.argument), computer=LEVELS[0])
        try:
            with self._once(interaction):
                await self.open_here(interaction, request)
        except Busy:
            if _thread_parent(interaction):
                await self._open_elsewhere(interaction, request, None)
            else:
                await self.offer_way_out(interaction, request)

    @button("thread", "replace")
    async def way_out(self, interaction: Interaction, route: Route) -> None:
        game, opponent, computer, pace, option = route.fields(5)
        if pace not in PACES or computer not in ("", *LEVELS):
            raise Refusal("unknown_button")
        request = Request(known_game(game), None, computer or None, pace, option == "1")
        replaced = route.match_id if route.action == "replace" else None
        await self._open_elsewhere(interaction, request, replaced, routes.number(opponent or "0"))

    @contextmanager
    def _once(self, interaction: Interaction) -> Iterator[None]:
        tapped = interaction.message.id if interaction.message else interaction.id
        if self.matches.clock() < self._used.get(tapped, 0) + DOUBLE_TAP_SECONDS:
            raise Refusal("used")
        self._used[tapped] = self.matches.clock()
        try:
            yield
        except Exception:
            self._used.pop(tapped, None)
            raise

    async def _open_elsewhere(
        self, interaction: Interaction, request: Request, replaced: str | None, opponent_id: int = 0
    ) -> None:
        """In a new thread or, with `replaced`, here once that match is closed."""
        access.require(interaction, new_thread=not replaced)
        place, opener = _place(interaction), person(interaction.user)
        with self._once(interaction):
            await interaction.response.defer()
            if opponent_id:
                request = request._replace(opponent=person(await self._member(interaction, opponent_id)))
            await self.matches.prepare(place, opener, request)
            if replaced:
                self.stage.follow_soon(await self.matches.close(replaced, "replaced"))
            else:
                place = place._replace(channel_id=await self._new_thread(interaction, request))
            match = await self.matches.open(place, opener, request)
        await self.stage.confirm(
            interaction, match, self.look(interaction).words("done.opened", link=menus.link(match))
        )

    async def _member(self, interaction: Interaction, user_id: int) -> discord.Member:
        try:
            if interaction.guild:
                return await interaction.guild.fetch_member(user_id)
        except discord.NotFound:
            pass
        raise Refusal("opponent_gone")

    async def _new_thread(self, interaction: Interaction, request: Request) -> int:
        name = f"{self.look(interaction).words(f'{request.game}.name')} · {names.label(interaction.user.display_name)}"
        try:
            if parent := _thread_parent(interaction):
                kind = discord.ChannelType.public_thread
                return (await parent.create_thread(name=name, type=kind, auto_archive_duration=10080)).id
        except FAILURES:
            pass
        raise Refusal("no_thread")

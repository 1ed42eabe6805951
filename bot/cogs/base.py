"""The base class of every cog, and the decorators that declare its commands and buttons."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar, cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.cogs.errors import EXPECTED, WHICH_MATCH, report
from bot.delivery import visibility
from bot.delivery.styles import with_names_if_allowed
from bot.gateway import access
from bot.gateway.messages import message
from bot.locales import ENGLISH, Words, words_for
from bot.matches import limits, private
from bot.matches.model.kinds import Purpose
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import public
from bot.matches.model.values import Person
from bot.runtime.refusal import Refusal
from bot.services import ServiceUser
from bot.ui import paging
from bot.ui.menus import match_menus
from bot.ui.options import RenderOptions
from bot.ui.routes import Route
from bot.ui.screen import Screen, lines
from bot.ui.table.table import Overlay
from rules_engine import GAMES

Handler = Callable[[Interaction, Route], Awaitable[None]]
Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])
CommandMethod = Callable[..., Coroutine[Any, Any, None]]
Someone = discord.Member | discord.User

_translatable_keys: set[str] = set()
"""The catalogue keys that the commands use."""


def button(*actions: str) -> Callable[[Method], Method]:
    """Declare a cog's method as the handler of the buttons with these actions."""

    def declare(method: Method) -> Method:
        vars(method)["actions"] = actions
        return method

    return declare


def reports_errors(method: CommandMethod) -> CommandMethod:
    """Make a command answer with its refusal. That is an ordinary reply, but discord.py would count it as a failure."""

    @wraps(method)
    async def wrapped(cog: Any, interaction: Interaction, *arguments: Any, **options: Any) -> None:
        try:
            await method(cog, interaction, *arguments, **options)
        except EXPECTED as error:
            await report(cog.delivery, interaction, error)

    return wrapped


def command(group: app_commands.Group | None = None) -> Callable[[CommandMethod], app_commands.Command[Any, ..., None]]:
    """Declare a cog's method as a slash command, described under `command` and `option` in the catalogues."""

    def declare(method: CommandMethod) -> app_commands.Command[Any, ..., None]:
        key = f"{group.name}_{method.__name__}" if group else method.__name__
        _, _, *options = inspect.signature(method).parameters
        describe = app_commands.describe(**{name: _description(key, name) for name in options})
        declared = (group or app_commands).command(description=translatable(f"command.{key}"))
        return declared(describe(reports_errors(method)))

    return declare


class Cog(ServiceUser, commands.Cog):
    """A group of commands and button handlers."""

    def options_for(self, interaction: Interaction) -> RenderOptions:
        """Return the render options for a private reply to the caller."""
        return self.delivery.styles.private(interaction)

    async def options_for_match(self, interaction: Interaction, match: Match) -> RenderOptions:
        """Return the render options for a private reply that names the seats of a match."""
        return await self.delivery.styles.with_names_of_source(self.options_for(interaction), public(match))

    def public_options(self, interaction: Interaction) -> RenderOptions:
        """Return the render options for a reply that everyone sees."""
        place = access.place_of(interaction)
        return self.delivery.styles.of_server(place.guild_id, place.locale)

    async def share(
        self,
        interaction: Interaction,
        draw: Callable[[RenderOptions], Screen],
        subject: str = "",
        user_ids: Iterable[int] = (),
    ) -> None:
        """Reply publicly with a message that names people. It is rate limited, and refused if the caller cannot post.

        `subject` and `user_ids` let `SharedMessages` redraw it when one of them is erased.
        """
        if lacking := access.caller_lacks(interaction):
            raise Refusal("you_lack", permissions=lacking)
        options = self.public_options(interaction)
        send: Callable[..., Awaitable[object]]
        send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        with self.limiter.attempt(limits.SHARES, interaction.user.id):
            sent = await with_names_if_allowed(options, lambda options: send(**message(draw(options))))
        await self.delivery.shared_messages.note_reply(interaction, sent, subject, user_ids)

    async def finished_match(self, interaction: Interaction, match_id: str) -> tuple[Match, Progress]:
        """Return a finished match with its full history, or refuse a caller who may not see it here."""
        match = await self.matches.get(match_id)
        if not await visibility.may_show(self.db, interaction, match):
            raise Refusal("other_server")
        if not match.finished:
            raise Refusal("unfinished")
        return match, await self.matches.full_history(match)

    async def match_here(self, interaction: Interaction, game: str | None = None) -> Match:
        """Return the channel's live match, which must be of `game` if one is named."""
        match = await self.matches.in_channel(interaction.channel_id or 0)
        if game not in (None, match.game):
            raise Refusal("other_game", game=[f"{match.game}.name"])
        return match

    async def callers_match(self, interaction: Interaction, game: str | None = None, to_resign: bool = False) -> Match:
        """Return the match that a command is for: the one that the caller plays here, or their latest private one.

        With neither, it falls back on `match_here`, so that the caller learns what is wrong with the channel's match.
        """
        guided = [purpose for feature in self.features for purpose in feature.guided_purposes]
        purposes: list[str] = [*Purpose] if to_resign else [*Purpose, *guided]
        user_id = interaction.user.id
        with suppress(Refusal):
            match = await self.match_here(interaction, game)
            if match.seat_of(user_id) is not None and (match.playing or to_resign):
                return match
        own = await private.latest(self.matches, user_id, purposes, game)
        if own is None:
            return await self.match_here(interaction, game)
        interaction.extras[WHICH_MATCH] = match_menus.which_match(public(own), self.options_for(interaction))
        return own

    async def answer_command(
        self, interaction: Interaction, match: Match, selection: str = "", remark: str | None = None
    ) -> None:
        """Answer a command with the caller's panel, which names its match if that is not the channel's."""
        remark = lines(match_menus.which_match(public(match), self.options_for(interaction)), remark)
        self.note_selection(interaction, match, selection)
        if match.is_guided and not selection:
            await self.show_guided(interaction, match, remark)
        else:
            await self.delivery.show_panel(interaction, match, selection, overlay=Overlay(remark=remark))

    async def show_guided(self, interaction: Interaction, match: Match, remark: str | None = None) -> None:
        """Leave the reply to the feature that runs the match."""
        guide = next((feature for feature in self.features if match.purpose in feature.guided_purposes), None)
        if guide is None:
            raise Refusal("unknown_button")
        await guide.answer_guided(interaction, match, remark)

    def note_selection(self, interaction: Interaction, match: Match, selection: str) -> None:
        """Remember a half-made choice, so that a typed move can complete it."""
        if selection:
            self.services.selections[match.id, match.revision, interaction.user.id] = selection

    def require_command_permission(self, interaction: Interaction, permission: str) -> None:
        """Refuse a caller who lacks a command's default permission, where Discord has not checked it.

        Discord checks, with the admins' overrides, only for the server's own install and once the commands are synced.
        """
        is_unchecked = interaction.is_user_integration() or not self.services.commands_synced
        if is_unchecked and interaction.guild_id and not getattr(interaction.permissions, permission):
            raise Refusal("you_lack", permissions=[f"permission.{permission}"])


def person(user: Someone) -> Person:
    return Person(user.id, user.display_name)


def picked_person(interaction: Interaction, if_a_bot: str = "block_whom") -> Person:
    """Return the member chosen in a user select. discord.py parses that only for a view that it keeps."""
    data = cast(dict[str, Any], interaction.data)
    try:
        [user_id] = data["values"]
        user = data["resolved"]["users"][user_id]
    except (KeyError, ValueError):
        raise Refusal("unknown_button") from None
    if user.get("bot"):
        raise Refusal(if_a_bot)
    nickname = data["resolved"].get("members", {}).get(user_id, {}).get("nick")
    return Person(int(user_id), nickname or user.get("global_name") or user["username"])


def known_game(name: str) -> str:
    """Return a game's name from a button, or refuse the tap if this bot does not have that game."""
    if name not in GAMES:
        raise Refusal("unknown_button")
    return name


def translatable(key: str) -> locale_str:
    """Return a command's description, or a choice's name, that the Translator can find in each catalogue."""
    _translatable_keys.add(key)
    return locale_str(ENGLISH(key), key=key)


def _description(command_key: str, option: str) -> locale_str:
    """Return an option's description: the command's own if it has one, or else the shared one."""
    own = f"option.{command_key}_{option}"
    return translatable(own if own in ENGLISH else f"option.{option}")


def choices(pattern: str, values: Iterable[str]) -> list[Choice[str]]:
    """Return an option's choices, each named by the catalogue key that `pattern` gives for it."""
    return [Choice(name=translatable(pattern.format(value)), value=str(value)) for value in values]


def suggestions(found: list[tuple[str, str]]) -> list[Choice[str]]:
    """Return as many of these labels and values as an autocomplete can show."""
    shown = found[: paging.MAX_SUGGESTIONS]
    return [Choice(name=paging.cut(label, paging.MAX_SUGGESTION_LENGTH), value=value) for label, value in shown]


class Translator(app_commands.Translator):
    """Gives Discord each description in each language. Names have no key, so they stay the same in all."""

    def __init__(self) -> None:
        self._excerpts: dict[Words, dict[str, str]] = {}

    async def translate(self, string: locale_str, locale: discord.Locale, context: Any) -> str | None:
        words = words_for(locale)
        if "key" not in string.extras or words is ENGLISH:
            return None
        if words not in self._excerpts:
            self._excerpts[words] = words.excerpt(*_translatable_keys)
        return self._excerpts[words][string.extras["key"]]

"""What every cog is given, and how it declares its commands and buttons."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.cogs.errors import EXPECTED, report
from bot.display.stage import Stage
from bot.locales import DEFAULT, LANGUAGES, words_for
from bot.matches.computers import Computers
from bot.matches.errors import Refusal
from bot.matches.match import Match, Person
from bot.matches.scheduler import Scheduler
from bot.matches.service import Matches
from bot.ui.look import Look
from bot.ui.routes import Route
from rules_engine import GAMES

Handler = Callable[[Interaction, Route], Awaitable[None]]
Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])
Someone = discord.Member | discord.User


class Services(NamedTuple):
    client: commands.AutoShardedBot
    matches: Matches
    computers: Computers
    scheduler: Scheduler
    stage: Stage


def button(*actions: str) -> Callable[[Method], Method]:
    """Declare a cog's method as the handler of the buttons with these actions."""

    def declare(method: Method) -> Method:
        vars(method)["actions"] = actions
        return method

    return declare


def command(
    group: app_commands.Group | None = None,
) -> Callable[[Callable[..., Coroutine[Any, Any, None]]], app_commands.Command[Any, ..., None]]:
    """Declare a cog's method as a slash command, described under `command` in the catalogues.

    A refusal is an ordinary reply, so it is answered here: discord.py would count the command as failed.
    """

    def declare(method: Callable[..., Coroutine[Any, Any, None]]) -> app_commands.Command[Any, ..., None]:
        @wraps(method)
        async def answered(cog: Any, interaction: Interaction, **options: Any) -> None:
            try:
                await method(cog, interaction, **options)
            except EXPECTED as error:
                await report(cog.stage, interaction, error)

        key = f"{group.name}_{method.__name__}" if group else method.__name__
        return (group or app_commands).command(description=text(f"command.{key}"))(answered)

    return declare


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.client, self.matches, self.computers, self.scheduler, self.stage = services

    def routes(self) -> dict[str, Handler]:
        methods = vars(type(self)).items()
        return {action: getattr(self, name) for name, method in methods for action in getattr(method, "actions", ())}

    def look(self, interaction: Interaction) -> Look:
        return self.stage.looks.private(interaction)

    async def here(self, interaction: Interaction, game: str | None = None) -> Match:
        """The channel's live match, which must be of `game` if one is named."""
        match = await self.matches.in_channel(interaction.channel_id or 0)
        if game not in (None, match.game):
            raise Refusal("other_game", game=[f"{match.game}.name"])
        return match


def person(user: Someone) -> Person:
    return Person(user.id, user.display_name)


def known_game(name: str) -> str:
    if name not in GAMES:
        raise Refusal("unknown_button")
    return name


def text(key: str) -> locale_str:
    """A command's description, or a choice's name, that the Translator can find in each catalogue."""
    return locale_str(LANGUAGES[DEFAULT](key), key=key)


def choices(pattern: str, values: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=text(pattern.format(value)), value=value) for value in values]


def suggestions(found: list[tuple[str, str]]) -> list[Choice[str]]:
    return [Choice(name=label, value=value) for label, value in found[:25]]


class Translator(app_commands.Translator):
    """Names of commands and options have no key, so they stay the same in every language."""

    async def translate(self, string: locale_str, locale: discord.Locale, context: Any) -> str | None:
        words = words_for(locale)
        return words(string.extras["key"]) if "key" in string.extras and words.language != DEFAULT else None

"""The screens of a server's settings, and of a person's privacy."""

from collections.abc import Sequence

from bot.locales import DEFAULT, in_every_language, words_for
from bot.matches import erasure
from bot.matches.model.scene import PublicMatch
from bot.ui.links import Links
from bot.ui.options import STYLES, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, button, choice, compose, in_rows, lines


def settings(language: str | None, style: str, options: RenderOptions, servers_locale: str | None) -> Screen:
    """Draw the choices of language and style. `servers_locale` is the server's language in Discord, if it has one."""
    words = options.words
    remark = None
    if not language and servers_locale is None:
        remark = words("settings.no_language")
    elif not language and servers_locale and not servers_locale.startswith(words_for(servers_locale).language):
        remark = words("settings.not_spoken")
        language = DEFAULT
    languages = [choice(words("settings.automatic"), Action.LANGUAGE, "", chosen=not language)]
    for code, name in in_every_language("language.name").items():
        languages.append(choice(name, Action.LANGUAGE, code, chosen=code == language))
    styles = [choice(words(f"settings.{each}"), Action.STYLE, each, chosen=each == style) for each in STYLES]
    return [lines(words("settings.language"), remark), *in_rows(languages), words("settings.style"), styles]


def further_settings(options: RenderOptions) -> list[Button]:
    """Return the buttons to the settings that have a page of their own."""
    threads = button(None, options.words("button.threads"), Action.THREAD_SETTINGS)
    return [threads, button(None, options.words("button.bars"), Action.BARS, 0)]


def threads(games_channel: int | None, challenges_in_threads: bool, options: RenderOptions) -> Screen:
    words = options.words
    found = words("settings.games_in", channel=f"<#{games_channel}>") if games_channel else words("settings.games")
    channels = [button(None, words("button.games_here"), Action.GAMES_CHANNEL, argument=True)]
    if games_channel:
        channels.append(button(None, words("button.games_anywhere"), Action.GAMES_CHANNEL, argument=False))
    challenges = [
        choice(words(label), Action.CHALLENGE_THREADS, always, chosen=always == challenges_in_threads)
        for label, always in (("button.if_busy", False), ("button.always", True))
    ]
    return [found, channels, words("settings.challenges"), challenges]


def privacy(options: RenderOptions, links: Links) -> Screen:
    words = options.words
    export = button(None, words("button.export"), Action.EXPORT)
    erase = button(None, words("button.erase"), Action.ERASE, style="danger")
    return compose([words("privacy.stored"), links.line(options)], [[export, erase]])


def confirm_erase(options: RenderOptions, games: Sequence[PublicMatch], changed: bool = False) -> Screen:
    """Ask whether to erase, and so resign `games`. `changed` says that they differ from an earlier confirmation's."""
    words = options.words
    text = lines(
        words("menu.changed") if changed else None,
        words("privacy.confirm"),
        words("privacy.resigns", count=len(games)) if games else None,
        words("privacy.stays"),
    )
    yes = button(None, words("button.confirm_erase"), Action.CONFIRM_ERASE, erasure.games_checksum(games), "danger")
    return compose([text], [[yes, button(None, words("button.cancel"), Action.DISMISS)]])


def erased(options: RenderOptions) -> str:
    return lines(options.words("privacy.erased"), options.words("privacy.stays"))

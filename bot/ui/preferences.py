"""A server's settings, and a person's privacy."""

from collections.abc import Sequence

from bot.locales import LANGUAGES
from bot.matches import privacy as erasing
from bot.matches.match import Match
from bot.ui.arguments import Erasure, Switch
from bot.ui.links import NO_LINKS, Links
from bot.ui.look import STYLES, Look
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, compose, free_button, in_rows, lines


def _choice(label: str, action: Action, value: str, chosen: bool) -> Button:
    if chosen:
        return free_button(label, action, value, "primary")._replace(emoji="✅")
    return free_button(label, action, value)


def settings(
    language: str | None, style: str, look: Look, daily_channel: int | None = None, stopped_by: str | None = None
) -> Screen:
    """`stopped_by` is why the bot turned the daily post off."""
    words = look.words
    languages = [_choice(words("settings.automatic"), Action.LANGUAGE, "", chosen=not language)]
    for code, catalogue in LANGUAGES.items():
        languages.append(_choice(catalogue("language.name"), Action.LANGUAGE, code, chosen=code == language))
    styles = [_choice(words(f"settings.{each}"), Action.STYLE, each, chosen=each == style) for each in STYLES]
    why_stopped = f"settings.stopped.{stopped_by}"
    daily = lines(words("settings.daily"), words(why_stopped) if why_stopped in words else None)
    switches = [free_button(words("button.daily_on"), Action.DAILY, Switch(on=True))]
    if daily_channel:
        daily = words("settings.daily_in", channel=f"<#{daily_channel}>")
        switches.append(free_button(words("button.daily_off"), Action.DAILY, Switch(on=False)))
    return [words("settings.language"), *in_rows(languages), words("settings.style"), styles, daily, switches]


def privacy(look: Look, links: Links = NO_LINKS) -> Screen:
    words = look.words
    export = free_button(words("button.export"), Action.EXPORT)
    erase = free_button(words("button.erase"), Action.ERASE, style="danger")
    return compose([words("privacy.stored"), links.line(look)], [[export, erase]])


def confirm_erase(look: Look, games: Sequence[Match] = (), changed: bool = False) -> Screen:
    """`games` would be resigned. `changed` says that they are not those of an earlier confirmation."""
    words = look.words
    text = lines(
        words("menu.changed") if changed else None,
        words("privacy.confirm"),
        words("privacy.resigns", count=len(games)) if games else None,
        words("privacy.stays", tables=erasing.TABLES_REPAINTED),
    )
    yes = free_button(words("button.confirm_erase"), Action.CONFIRM_ERASE, Erasure(erasing.games_mark(games)), "danger")
    return compose([text], [[yes, free_button(words("button.cancel"), Action.DISMISS)]])


def erased(look: Look) -> str:
    return lines(look.words("privacy.erased"), look.words("privacy.stays", tables=erasing.TABLES_REPAINTED))

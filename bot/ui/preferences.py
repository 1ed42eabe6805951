"""A server's settings, and a person's privacy."""

from bot.locales import LANGUAGES
from bot.ui.look import STYLES, Look
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, compose, in_rows


def settings(language: str | None, style: str, look: Look) -> Screen:
    words = look.words

    def choice(label: str, action: str, value: str, chosen: bool) -> Button:
        route = Route(action, argument=value)
        return Button(label, route, "primary", "✅") if chosen else Button(label, route)

    languages = {"": words("settings.automatic")} | {code: each("language.name") for code, each in LANGUAGES.items()}
    return [
        words("settings.language"),
        *in_rows([choice(label, "language", code, code == (language or "")) for code, label in languages.items()]),
        words("settings.style"),
        [choice(words(f"settings.{each}"), "style", each, each == style) for each in STYLES],
    ]


def privacy(look: Look) -> Screen:
    words = look.words
    row = [Button(words("button.export"), Route("export")), Button(words("button.erase"), Route("erase"), "danger")]
    return compose([words("privacy.stored")], [row])


def confirm_erase(look: Look) -> Screen:
    words = look.words
    yes = Button(words("button.confirm_erase"), Route("confirm_erase"), "danger")
    return compose([words("privacy.confirm")], [[yes, Button(words("button.cancel"), Route("dismiss"))]])

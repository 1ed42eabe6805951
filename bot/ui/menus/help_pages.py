"""Help, and each game's rules in a few pages."""

from typing import NamedTuple

from bot.ui.games import GAME_UIS
from bot.ui.links import Links
from bot.ui.options import RenderOptions
from bot.ui.routes import Action, PageOf, PracticeChoice
from bot.ui.screen import Button, Screen, button, compose, lines
from rules_engine.ai import Level


class HelpPage(NamedTuple):
    """The parts of `/help`: its title, its lines about commands, and a row of buttons by game."""

    title: str
    commands: list[str]
    rows: dict[str, list[Button]]


def help_page(options: RenderOptions, links: Links) -> Screen:
    words = options.words
    rows = {}
    pitches = []
    for game in GAME_UIS:
        name = words(f"{game}.name")
        pitches.append(words("help.game", name=name, pitch=words(f"{game}.pitch"), command=game))
        rows[game] = [button(None, words("help.learn", name=name), Action.PAGE, PageOf(game, 0), "primary")]
    page = HelpPage(words("help.title"), words("help.commands").splitlines(), rows)
    for feature in options.features:
        page = feature.help_page(page, words)
    return compose([page.title, lines(*pitches), lines(*page.commands, links.line(options))], list(page.rows.values()))


def rules(game: str, page: int, options: RenderOptions) -> Screen:
    """Draw a page of a game's rules. Its text may differ with the board's style, so as to agree with its picture."""
    words = options.words
    pictures = GAME_UIS[game].pictures
    last = len(pictures) - 1
    page = min(page, last)
    key = f"{game}.page{page + 1}"
    head = words("help.page", title=words(f"{key}.title"), page=page + 1, pages=len(pictures))
    for_this_style = words(f"{key}.in_{options.style}") if f"{key}.in_{options.style}" in words else None
    if page == 0:
        back = button(None, words("button.back"), Action.HELP)
    else:
        back = button(None, words("button.back"), Action.PAGE, PageOf(game, page - 1))
    if page == last:
        onward = button(None, words("button.play_easy"), Action.PRACTICE, PracticeChoice(game, Level.EASY), "success")
    else:
        onward = button(None, words("button.next"), Action.PAGE, PageOf(game, page + 1), "primary")
    return compose([head, pictures[page](options), lines(for_this_style, words(f"{key}.text"))], [[back, onward]])

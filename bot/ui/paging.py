"""The one way to fit a list of any length into messages: in pages that say where they are, or cut short."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.ui.options import RenderOptions
from bot.ui.routes import Route
from bot.ui.screen import Button, Item, Screen, compose, length, lines

PAGE_CHARACTERS = 1200
"""Characters of the list on one page, which is about what a phone shows."""
MAX_MARKUP_PER_PAGE = 120
"""Emoji and pieces of formatting on one page. Discord's clients stop drawing a block of text at 199."""
MAX_SUGGESTIONS = 25
MAX_SUGGESTION_LENGTH = 100

_MARKUP = re.compile(r"<[^<>\s]+>|\*\*.|`.|https://|[\u20e3\u2190-\u2bff\U0001f000-\U0001faff]")


class Page(NamedTuple):
    """One page of a list. `number` counts from 0."""

    lines: Sequence[str]
    number: int
    pages: int


def page_of(items: Sequence[str], number: int | None, most_length: int = PAGE_CHARACTERS) -> Page:
    """Split items into pages and return one: the last, if `number` is None or too high. Each item must fit a page."""
    pages: list[list[str]] = [[]]
    used = 0
    markup = 0
    for item in items:
        item_markup = len(_MARKUP.findall(item))
        if pages[-1] and (used + length(item) > most_length or markup + item_markup > MAX_MARKUP_PER_PAGE):
            pages.append([])
            used = 0
            markup = 0
        pages[-1].append(item)
        used += length(item) + 1
        markup += item_markup
    last = len(pages) - 1
    number = last if number is None else min(number, last)
    return Page(pages[number], number, len(pages))


def items_on_page(items: Sequence[Item], number: int, size: int) -> tuple[Sequence[Item], int, int]:
    """Return one page of `size` items, its number, and the count of pages. Past the end, return the last page."""
    pages = max(0, len(items) - 1) // size + 1
    number = min(number, pages - 1)
    return items[number * size : (number + 1) * size], number, pages


def page_buttons(
    number: int,
    more: bool,
    route_to: Callable[[int], Route],
    options: RenderOptions,
    labels: tuple[str, str] = ("back", "next"),
) -> list[Button]:
    """Return the buttons to the pages before and after page `number`, where there are such pages."""
    row = []
    if number > 0:
        row.append(Button(options.words(f"button.{labels[0]}"), route_to(number - 1)))
    if more:
        row.append(Button(options.words(f"button.{labels[1]}"), route_to(number + 1)))
    return row


def paged(
    title: str,
    page: Page,
    route_to: Callable[[int], Route],
    options: RenderOptions,
    labels: tuple[str, str] = ("back", "next"),
) -> Screen:
    """Draw a page under its title, with the buttons to its neighbours."""
    if page.pages > 1:
        title = options.words("menu.page", title=title, page=page.number + 1, pages=page.pages)
    row = page_buttons(page.number, page.number + 1 < page.pages, route_to, options, labels)
    return compose([title, lines(*page.lines)], [row])


def cut(text: str, most: int) -> str:
    """Shorten plain text to `most` characters, with an ellipsis, if it is longer."""
    if length(text) <= most:
        return text
    text = text[: most - 1]
    while length(text) >= most:
        text = text[:-1]
    return text + "…"

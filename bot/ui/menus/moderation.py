"""The lists of the people whom someone has blocked, and of those who are barred from a server's games."""

from collections.abc import Sequence

from bot.ui import names, paging
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, Route
from bot.ui.screen import Button, Screen, button, compose

BARS_ON_A_PAGE = 6
BLOCKS_ON_A_PAGE = 2
"""Few enough to fit below the other settings of `/me`, on one screen of a phone."""

People = Sequence[tuple[int, str | None]]
"""Each person's number, with their name unless they have erased it."""


def blocked(number: int, name: str, options: RenderOptions) -> Screen:
    label = options.words("button.unblock", name=options.called(name, write=names.label))
    unblock = button(None, label, Action.UNBLOCK, number)
    return compose([options.words("moderation.blocked", name=options.called(name))], [[unblock]])


def blocks(people: People, page: int, options: RenderOptions, others: Sequence[Button]) -> Screen:
    """List the people whom someone has blocked, after `others`, which each remove something else, such as an alert."""
    entries = [*others, *_undo_buttons(people, Action.UNBLOCK, options)]
    title = options.words("moderation.blocks" if entries else "moderation.no_blocks")
    picker = Button(options.words("button.block"), Route(Action.BLOCK), picks_member=True)
    return compose([title], [*_page_rows(entries, page, BLOCKS_ON_A_PAGE, Action.BLOCKS, options), [picker]])


def bars(people: People, page: int, options: RenderOptions) -> Screen:
    picker = Button(options.words("button.bar"), Route(Action.BAR), picks_member=True)
    rows = _page_rows(_undo_buttons(people, Action.LIFT_BAR, options), page, BARS_ON_A_PAGE, Action.BARS, options)
    return compose([options.words("moderation.bars")], [[picker], *rows])


def _undo_buttons(people: People, undo: Action, options: RenderOptions) -> list[Button]:
    buttons = []
    for number, name in people:
        shown = options.words("seat.erased") if name is None else options.called(name, SHORT_NAME, names.label)
        buttons.append(button(None, options.words(f"button.{undo}", name=shown), undo, number))
    return buttons


def _page_rows(
    entries: Sequence[Button], page: int, size: int, turn_page: Action, options: RenderOptions
) -> list[list[Button]]:
    """Return a row for each entry on the page, and a row of buttons to the other pages."""
    on_page, page, pages = paging.items_on_page(entries, page, size)
    turning = paging.page_buttons(page, page + 1 < pages, lambda each: Route(turn_page, argument=str(each)), options)
    return [*([entry] for entry in on_page), turning]

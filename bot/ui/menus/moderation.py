"""The people whom someone has blocked, and those who are barred from a server's games."""

from collections.abc import Sequence

from bot.ui import names, paging
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, Route
from bot.ui.screen import Button, Screen, button, compose

BARS_ON_A_PAGE = 6
BLOCKS_ON_A_PAGE = 2
"""They stand below the other settings of `/me`, on one screen of a phone."""

Listed = Sequence[tuple[int, str | None]]
"""Each person's number, with their name unless they have erased it."""


def blocked(number: int, name: str, options: RenderOptions) -> Screen:
    label = options.words("button.unblock", name=options.called(name, write=names.label))
    unblock = button(None, label, Action.UNBLOCK, number)
    return compose([options.words("moderation.blocked", name=options.called(name))], [[unblock]])


def blocks(people: Listed, page: int, options: RenderOptions, others: Sequence[Button]) -> Screen:
    """`others` each remove something else, such as an alert, and are listed first."""
    entries = [*others, *_undo_buttons(people, Action.UNBLOCK, options)]
    title = options.words("moderation.blocks" if entries else "moderation.no_blocks")
    picker = Button(options.words("button.block"), Route(Action.BLOCK), picks_member=True)
    return compose([title], [*_rows(entries, page, BLOCKS_ON_A_PAGE, Action.BLOCKS, options), [picker]])


def bars(people: Listed, page: int, options: RenderOptions) -> Screen:
    picker = Button(options.words("button.bar"), Route(Action.BAR), picks_member=True)
    rows = _rows(_undo_buttons(people, Action.LIFT_BAR, options), page, BARS_ON_A_PAGE, Action.BARS, options)
    return compose([options.words("moderation.bars")], [[picker], *rows])


def _undo_buttons(people: Listed, undo: Action, options: RenderOptions) -> list[Button]:
    buttons = []
    for number, name in people:
        shown = options.words("seat.erased") if name is None else options.called(name, SHORT_NAME, names.label)
        buttons.append(button(None, options.words(f"button.{undo}", name=shown), undo, number))
    return buttons


def _rows(
    entries: Sequence[Button], page: int, size: int, turn_page: Action, options: RenderOptions
) -> list[list[Button]]:
    """A row for each entry on the page, and one to the other pages."""
    on_page, page, pages = paging.items_on_page(entries, page, size)
    turning = paging.page_buttons(page, page + 1 < pages, lambda each: Route(turn_page, argument=str(each)), options)
    return [*([entry] for entry in on_page), turning]

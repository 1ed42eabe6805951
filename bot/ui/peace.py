"""The people whom someone has blocked, and those who are barred from a server's games."""

from collections.abc import Sequence

from bot.ui import names, paging
from bot.ui.look import SHORT_NAME, Look
from bot.ui.routes import Action, Route
from bot.ui.screen import Button, Screen, button, compose

ON_A_PAGE = 6

Listed = Sequence[tuple[int, str | None]]
"""Each person's number, with their name unless they have erased it."""


def blocked(number: int, name: str, look: Look) -> Screen:
    unblock = button(
        None, look.words("button.unblock", name=look.called(name, write=names.label)), Action.UNBLOCK, number
    )
    return compose([look.words("peace.blocked", name=look.called(name))], [[unblock]])


def blocks(people: Listed, page: int, look: Look) -> Screen:
    title = look.words("peace.blocks" if people else "peace.no_blocks")
    picker = Button(look.words("button.block"), Route(Action.BLOCK), picks_member=True)
    return compose([title], [[picker], *_rows(people, page, Action.UNBLOCK, Action.BLOCKS, look)])


def bars(people: Listed, page: int, look: Look) -> Screen:
    picker = Button(look.words("button.bar"), Route(Action.BAR), picks_member=True)
    return compose([look.words("peace.bars")], [[picker], *_rows(people, page, Action.LIFT_BAR, Action.BARS, look)])


def _rows(people: Listed, page: int, undo: Action, turn_page: Action, look: Look) -> list[list[Button]]:
    """A button for each person on the page, and those to the other pages."""
    on_page, page, pages = paging.items_on_page(people, page, ON_A_PAGE)
    rows = []
    for number, name in on_page:
        shown = look.words("seat.erased") if name is None else look.called(name, SHORT_NAME, names.label)
        rows.append([button(None, look.words(f"button.{undo}", name=shown), undo, number)])
    has_more = page + 1 < pages
    return [*rows, paging.page_buttons(page, has_more, lambda each: Route(turn_page, argument=str(each)), look)]

"""Tells whoever listens that damaged data was met. Rows are checked by plain functions, which know no running bot."""

from collections.abc import Callable

listeners: list[Callable[[], None]] = []


def note() -> None:
    """Call each listener. Use it on the event loop, wherever a page or a row turns out to be damaged."""
    for listener in listeners:
        listener()

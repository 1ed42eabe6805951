"""Handling of Ctrl+C and SIGTERM. A signal is only recorded, and whatever is running stops when it safely can.

This is imported before all else, so it imports next to nothing itself.
"""

import atexit
import signal
from collections.abc import Callable

_NUMBERS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_received: list[int] = []
_listeners: list[Callable[[], None]] = []


def catch() -> None:
    """Install handlers that only record a signal. `loop.add_signal_handler` would not work on Windows."""
    for number in _NUMBERS:
        signal.signal(number, _note)
    atexit.unregister(_ignore)
    atexit.register(_ignore)  # As Python exits it drops its handlers, and a second signal would kill it.


def received() -> int | None:
    """Return the number of the first signal, if one has come."""
    return _received[0] if _received else None


def listen(listener: Callable[[], None]) -> None:
    """Call `listener` at each signal, and at once if one has come already."""
    catch()
    _listeners.append(listener)
    if _received:
        listener()


def forget() -> None:
    """Drop the listeners and the signals of a command that has ended."""
    _listeners.clear()
    _received.clear()


def _note(number: int, _frame: object) -> None:
    _received.append(number)
    for listener in _listeners:
        listener()


def _ignore() -> None:
    for number in _NUMBERS:
        signal.signal(number, signal.SIG_IGN)

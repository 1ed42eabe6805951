"""The program that a worker process runs: it reads pickled calls, and writes back their pickled results.

It ends when its input does, so it cannot outlive the bot, however the bot dies.
"""

import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

LENGTH_PREFIX = struct.Struct("!I")


def _answer(function: Callable[..., object], arguments: tuple[object, ...]) -> bytes:
    """Call the function. Return a pickle of its result and "", or of None and the traceback of what it raised."""
    try:
        return pickle.dumps((function(*arguments), ""))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl+C reaches every process of the console.
    if sys.platform != "win32":
        os.nice(10)  # People's clicks come first.
    with suppress(EOFError, OSError, pickle.UnpicklingError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            answer = _answer(function, arguments)
            answers.write(LENGTH_PREFIX.pack(len(answer)) + answer)
            answers.flush()


if __name__ == "__main__":
    serve()

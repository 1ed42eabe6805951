"""A process that thinks: pickled questions on standard input, one move a line on standard output.

It ends when its input does, so it cannot outlive the bot, however the bot dies.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from random import Random

from rules_engine import ai


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group, and is the bot's to handle.
    if sys.platform != "win32":
        os.nice(10)  # People's clicks come first.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            view, level, seed, history, seconds = pickle.load(sys.stdin.buffer)
            os.write(sys.stdout.fileno(), f"{ai.choose(view, level, Random(seed), history, seconds)}\n".encode())


if __name__ == "__main__":
    serve()

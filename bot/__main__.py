"""The program's entry point. The commands themselves are in `bot.hosting.command_line`."""

import sys
from collections.abc import Sequence

from bot.hosting import signals


def main(argv: Sequence[str] | None = None) -> None:
    signals.catch()  # First, because Ctrl+C in the middle of an import would print a traceback.
    from bot.hosting.command_line import execute

    try:
        sys.exit(execute(argv))
    finally:
        signals.forget()


if __name__ == "__main__":
    main()

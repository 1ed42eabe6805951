"""A way to start the bot, in a module of its own so that nothing of the bot is imported beforehand."""

import os
import signal
import sys


def with_a_signal_while_importing():
    """Sends itself the signal SIGNAL just as the module MODULE is first imported."""
    from bot.__main__ import main

    class Finder:
        def find_spec(self, name, *_):
            if name == os.environ["MODULE"]:
                print("Signalled", flush=True)
                signal.raise_signal(int(os.environ["SIGNAL"]))

    sys.meta_path.insert(0, Finder())
    main()

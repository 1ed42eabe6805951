"""Records what a checkout of a release offers: python -m tests.promises.record CHECKOUT FILE

`release-1.json` was recorded from commit bee0c1b, and is never recorded again from later code.
"""

import argparse
import importlib
import json
import sys
from pathlib import Path

from tests.promises.commands import describe_commands
from tests.promises.names import describe_module

PACKAGES = ("bot", "rules_engine")


def module_names(checkout):
    for package in PACKAGES:
        for file in sorted((checkout / package).rglob("*.py")):
            yield ".".join(file.relative_to(checkout).with_suffix("").parts).removesuffix(".__init__")


def record(checkout):
    sys.path.insert(0, str(checkout))
    names = {}
    for name in module_names(checkout):
        module = importlib.import_module(name)
        if not Path(module.__file__).is_relative_to(checkout):
            sys.exit(f"{name} was imported from {module.__file__}, which is outside the checkout.")
        names[name] = describe_module(module) if Path(module.__file__).stat().st_size else {}
    commands = {}
    buttons = []
    for cog in importlib.import_module("bot.client").COGS:
        commands |= describe_commands(cog.__cog_app_commands__)
        for method in vars(cog).values():
            buttons += getattr(method, "actions", ())
    return {"commands": commands, "buttons": sorted(buttons), "names": names}


def main():
    parser = argparse.ArgumentParser(description="Record the public names, slash commands and buttons of a release.")
    parser.add_argument("checkout", type=Path, help="a folder that holds the release's code")
    parser.add_argument("file", type=Path, help="the JSON file to write")
    arguments = parser.parse_args()
    checkout = arguments.checkout.resolve()
    if not all((checkout / package).is_dir() for package in PACKAGES):
        parser.error(f"{checkout} does not hold the folders {' and '.join(PACKAGES)}")
    arguments.file.write_text(json.dumps(record(checkout), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()

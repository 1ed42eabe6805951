"""Records what a checkout of a release offers: python -m tests.promises.record CHECKOUT FILE [--names NAME ...]

Each file here was recorded from its release's commit, and is never recorded again from later code.
"""

import argparse
import asyncio
import importlib
import json
import sys
from pathlib import Path

from tests.promises.commands import describe_commands
from tests.promises.names import describe, describe_module
from tests.promises.results import describe_results

PACKAGES = ("bot", "rules_engine")


def module_names(checkout):
    for package in PACKAGES:
        for file in sorted((checkout / package).rglob("*.py")):
            yield ".".join(file.relative_to(checkout).with_suffix("").parts).removesuffix(".__init__")


def load(name, checkout):
    module = importlib.import_module(name)
    if not Path(module.__file__).is_relative_to(checkout):
        sys.exit(f"{name} was imported from {module.__file__}, which is outside the checkout.")
    return module


def every_name(checkout):
    modules = [load(name, checkout) for name in module_names(checkout)]
    return {each.__name__: describe_module(each) if Path(each.__file__).stat().st_size else {} for each in modules}


def listed_names(checkout, listed):
    names = {}
    for module, _, path in (each.partition(":") for each in listed):
        description = describe(load(module, checkout), path) or sys.exit(f"{module} has no {path}.")
        names.setdefault(module, {})[path] = description
    return names


async def menu_entries():
    """A cog of the core adds these to the command tree as it is loaded."""
    from bot.client import COGS, create_bot
    from bot.cogs.base import Services
    from bot.config import Settings

    bot = create_bot(Settings())
    for cog in COGS:
        await cog(Services(bot, bot.matches, bot.computers, bot.scheduler, bot.display)).cog_load()
    return sorted(entry.name for entry in bot.tree.get_commands())


def record(checkout, listed):
    sys.path.insert(0, str(checkout))
    names = listed_names(checkout, listed) if listed else every_name(checkout)
    classes = {}
    calls = {name: describe_results(importlib.import_module(name), paths, classes) for name, paths in names.items()}
    client = importlib.import_module("bot.client")
    cogs = (*client.COGS, *getattr(client, "FEATURES", ()))
    commands = {}
    buttons = []
    for cog in cogs:
        commands |= describe_commands(cog.__cog_app_commands__)
        for method in vars(cog).values():
            buttons += getattr(method, "actions", ())
    return {
        "commands": commands,
        "menus": asyncio.run(menu_entries()),
        "buttons": sorted(buttons),
        "names": names,
        "calls": {name: given for name, given in calls.items() if given},
        "classes": classes,
    }


def main():
    parser = argparse.ArgumentParser(description="Record the public names, slash commands and buttons of a release.")
    parser.add_argument("checkout", type=Path, help="a folder that holds the release's code")
    parser.add_argument("file", type=Path, help="the JSON file to write")
    parser.add_argument("--names", nargs="+", metavar="MODULE:NAME", help="only these, and not every public name")
    parser.add_argument("--parts", nargs="+", help="only these parts of the record, such as calls and classes")
    arguments = parser.parse_args()
    checkout = arguments.checkout.resolve()
    if not all((checkout / package).is_dir() for package in PACKAGES):
        parser.error(f"{checkout} does not hold the folders {' and '.join(PACKAGES)}")
    recorded = record(checkout, arguments.names)
    parts = {part: recorded[part] for part in arguments.parts or recorded}
    arguments.file.write_text(json.dumps(parts, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()

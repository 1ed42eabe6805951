"""Records the slash commands and buttons that this checkout offers: python -m tests.promises.record FILE

Each file here was recorded at its release, and is never recorded again from later code.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from discord import app_commands

from tests.club import quick_settings, simulation
from tests.promises.commands import describe_commands


def record(bot):
    commands = bot.tree.get_commands()
    return {
        "commands": describe_commands(commands),
        "menus": sorted(entry.name for entry in commands if isinstance(entry, app_commands.ContextMenu)),
        "buttons": sorted(bot.router.buttons),
    }


async def record_a_started_bot():
    with tempfile.TemporaryDirectory() as folder:
        async with simulation(quick_settings(Path(folder, "record.db"))) as env:
            return record(env.bot)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(asyncio.run(record_a_started_bot()), indent=1) + "\n", "utf-8")

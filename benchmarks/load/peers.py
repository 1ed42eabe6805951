"""What the bot is measured against: discord.py with no rules. Each runs as a process of its own."""

import itertools
import json
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import aiosqlite
import discord
from discord import Interaction, ui


def _build(components: list[dict[str, Any]], count: int) -> ui.LayoutView:
    """A message of these components. `count` goes into each button's id, so that no two messages are alike."""
    view = ui.LayoutView(timeout=None)
    for part in components:
        if "content" in part:
            view.add_item(ui.TextDisplay(part["content"]))
            continue
        row: ui.ActionRow[ui.LayoutView] = ui.ActionRow()
        for each in part["components"]:
            emoji = discord.PartialEmoji.from_dict(each["emoji"]) if "emoji" in each else None
            style = discord.ButtonStyle(each["style"])
            custom_id = f"{each['custom_id']}{count}"
            row.add_item(ui.Button(label=each["label"], custom_id=custom_id, style=style, emoji=emoji))
        view.add_item(row)
    view.stop()
    return view


async def _serve(on_interaction: Callable[[Interaction], Awaitable[None]]) -> None:
    """With the bot's own intents and caches."""
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
        max_messages=None,
        member_cache_flags=discord.MemberCacheFlags.none(),
    )
    vars(client)["on_interaction"] = on_interaction
    await client.start(os.environ["DISCORD_TOKEN"])


def _shapes() -> dict[bool, list[dict[str, Any]]]:
    """Real replies of the bot, by whether they are private: a Little Big Fish table and a Go Monster! panel."""
    shapes = json.loads(Path(os.environ["SHAPES"]).read_text("utf-8"))
    return {False: shapes["table"], True: shapes["panel"]}


async def bare() -> None:
    """For each click, commits one row, then builds and sends a message of the bot's shape."""
    shapes = _shapes()
    counter = itertools.count()
    db = await aiosqlite.connect(os.environ["DATABASE_PATH"])
    await db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE clicks (what TEXT)")

    async def on_interaction(interaction: Interaction) -> None:
        await db.execute("INSERT INTO clicks VALUES (?)", (str(interaction.data),))
        await db.commit()
        shape = shapes[bool(interaction.message and interaction.message.flags.ephemeral)]
        await interaction.response.edit_message(view=_build(shape, next(counter)))

    await _serve(on_interaction)


async def floor() -> None:
    """Sends a message that was built once, and stores nothing."""
    views = {private: _build(shape, 0) for private, shape in _shapes().items()}

    async def on_interaction(interaction: Interaction) -> None:
        private = bool(interaction.message and interaction.message.flags.ephemeral)
        await interaction.response.edit_message(view=views[private])

    await _serve(on_interaction)

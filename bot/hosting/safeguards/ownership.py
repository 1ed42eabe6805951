"""The check that a database belongs to the Discord application that has logged in.

Another application is not in the same servers, so it would take their matches for abandoned, and close them.
"""

import asyncio
from pathlib import Path

import discord

from bot.config import SetupError
from bot.gateway.access import is_member
from bot.store.owner import OwnerClues, read_clues

MAX_SERVERS_ASKED = 20
"""The most servers to ask Discord about, when nothing else shows whose database it is."""


class WrongApplication(SetupError):
    """The database is another application's, by what it records or else by what it holds."""


async def require_own_database(client: discord.Client, path: Path) -> None:
    """Raise WrongApplication if the database is another application's. This changes nothing, here or on Discord."""
    clues = await asyncio.to_thread(read_clues, path)
    remedy = (
        "put the right token in DISCORD_TOKEN or, if the move is meant, start once with"
        " `little-big-monster run --new-application`, which closes the matches of servers that this one is not in."
    )
    if clues.application_id is None:
        if not await _fits_clues(client, clues):
            raise WrongApplication(
                f"{path} seems to belong to another application than this token's ({client.application_id}): {remedy}"
            )
    elif clues.application_id != client.application_id:
        raise WrongApplication(
            f"{path} belongs to application {clues.application_id},"
            f" but the token is another application's ({client.application_id}): {remedy}"
        )


async def _fits_clues(client: discord.Client, clues: OwnerClues) -> bool:
    """Return whether this application has any recorded emoji or, if none is recorded, is in the matches' servers."""
    if clues.emoji_ids:
        return any(emoji.id in clues.emoji_ids for emoji in await client.fetch_application_emojis())
    for guild_id in clues.guild_ids[:MAX_SERVERS_ASKED]:
        if not await is_member(client, guild_id):
            return False
    return True

"""A Screen as discord.py sends it, and the private replies."""

import io
from collections.abc import Iterable
from typing import Any

import aiohttp
import discord
from discord import Interaction, ui

from bot.ui.screen import Button, Screen

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a request to Discord can raise when the fault is not ours."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_MANY_EDITS = 30046
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

TOKEN_SECONDS = 14 * 60
"""An interaction's token lasts 15 minutes."""
TOKENS_KEPT = 500
"""For how many matches, the most recently played. Each interaction kept is several kilobytes."""

_NOBODY = discord.AllowedMentions.none()


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def message(screen: Screen, ping: Iterable[int] = ()) -> dict[str, Any]:
    """The arguments of any send or edit. Only the users in `ping` can be pinged."""
    view = ui.LayoutView(timeout=None)
    for block in screen:
        view.add_item(ui.TextDisplay(block) if isinstance(block, str) else ui.ActionRow(*map(_button, block)))
    view.stop()  # So that discord.py keeps no copy: the router answers every button.
    users: list[discord.abc.Snowflake] = [discord.Object(user_id) for user_id in ping]
    mentions = (
        discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False) if users else _NOBODY
    )
    return {"view": view, "allowed_mentions": mentions}


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    label, route, style, emoji, disabled = button
    return ui.Button(
        label=label, custom_id=str(route), style=discord.ButtonStyle[style], emoji=emoji, disabled=disabled
    )


def is_private(interaction: Interaction) -> bool:
    """Whether this is a tap on a message that only the tapper can see."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def whisper(interaction: Interaction, reply: Screen | str, file: tuple[str, bytes] | None = None) -> None:
    """A new private message."""
    arguments = {"content": reply, "allowed_mentions": _NOBODY} if isinstance(reply, str) else message(reply)
    if file:
        arguments["file"] = discord.File(io.BytesIO(file[1]), file[0])
    if interaction.response.is_done():
        await interaction.followup.send(**arguments, ephemeral=True)
    else:
        await interaction.response.send_message(**arguments, ephemeral=True)


async def turn_page(interaction: Interaction, reply: Screen | str) -> None:
    """Replace the private message that was tapped. From a public one, or a command, send a new private message."""
    if not is_private(interaction):
        await whisper(interaction, reply)
        return
    arguments = message([reply] if isinstance(reply, str) else reply)
    if interaction.response.is_done():
        await interaction.edit_original_response(**arguments)
    else:
        await interaction.response.edit_message(**arguments)


def for_later(interaction: Interaction) -> Interaction:
    """An answered interaction, to be kept for its token, without the tapped message that is most of its size."""
    interaction.message = None
    return interaction

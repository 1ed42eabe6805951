"""Turns a Screen into the arguments that discord.py sends, and sends private replies."""

import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import discord
from discord import Interaction, ui

from bot.ui.routes import REMOTE_FORMAT
from bot.ui.screen import Button, Screen, as_remote

TOKEN_SECONDS = 14 * 60
"""How long an interaction's token is used. Discord accepts it for a minute longer."""
TOKENS_KEPT = 500
"""How many tokens a cache keeps. Each takes a few kilobytes."""

Arguments = dict[str, Any]
"""The keyword arguments of one of discord.py's sends or edits."""

_NOBODY = discord.AllowedMentions.none()
_THINKING = "thinking"


class _ScreenView(ui.LayoutView):
    """A view that writes a Screen straight out as component JSON. An object for each would slow a tap by a tenth."""

    def __init__(self, screen: Sequence[str | list[Button]], is_whole_message: bool = True) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self._is_whole_message = is_whole_message
        self.stop()  # So that discord.py keeps no copy: the router answers every button.

    def has_components_v2(self) -> bool:
        return self._is_whole_message

    def to_components(self) -> list[dict[str, Any]]:
        return [_component(block) for block in self._screen]


def _component(block: str | list[Button]) -> dict[str, Any]:
    if isinstance(block, str):
        return {"type": discord.ComponentType.text_display.value, "content": block}
    return {"type": discord.ComponentType.action_row.value, "components": [_button_component(each) for each in block]}


def _button_component(button: Button) -> dict[str, Any]:
    if button.picks_member:
        kind = discord.ComponentType.user_select.value
        return {"type": kind, "placeholder": button.label, "custom_id": str(button.route)}
    if button.url:
        kind = discord.ComponentType.button.value
        return {"type": kind, "label": button.label, "style": discord.ButtonStyle.link.value, "url": button.url}
    component: dict[str, Any] = {
        "type": discord.ComponentType.button.value,
        "label": button.label,
        "custom_id": str(button.route),
        "style": discord.ButtonStyle[button.style].value,
        "disabled": button.disabled,
    }
    if button.emoji:
        component["emoji"] = _emoji(button.emoji)
    return component


@lru_cache(maxsize=256)
def _emoji(written: str) -> object:
    return discord.PartialEmoji.from_str(written).to_dict()


def message(screen: Screen) -> Arguments:
    """Return a screen as a message made of components, which pings nobody."""
    return {"view": _ScreenView(screen), "allowed_mentions": _NOBODY}


def plain_message(screen: Screen, ping: Iterable[int] = ()) -> Arguments:
    """Return a screen as plain text with any buttons below. Unlike components, that shows in a notification."""
    arguments: Arguments = {
        "content": "\n".join(block for block in screen if isinstance(block, str)),
        "allowed_mentions": _mentions(ping),
    }
    if rows := [block for block in screen if not isinstance(block, str)]:
        arguments["view"] = _ScreenView(rows, is_whole_message=False)
    return arguments


def _mentions(user_ids: Iterable[int]) -> discord.AllowedMentions:
    users: list[discord.abc.Snowflake] = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False) if users else _NOBODY


def first_text(posted: discord.Message) -> str:
    """Return the first text block of a message made of components."""
    return next((part.content for part in posted.components if isinstance(part, discord.TextDisplay)), "")


def button_ids(posted: discord.Message) -> Iterator[str]:
    """Yield the `custom_id` of each of a message's buttons."""
    for row in posted.components:
        if isinstance(row, discord.ActionRow):
            yield from (each.custom_id for each in row.children if each.custom_id)


def has_button_of(posted: discord.Message | None, match_id: str) -> bool:
    return posted is not None and any(f":{match_id}:" in custom_id for custom_id in button_ids(posted))


def is_private(interaction: Interaction) -> bool:
    """Return whether this is a tap on an ephemeral message, which only the caller can see."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def tapped_id(interaction: Interaction) -> str:
    """Return the `custom_id` of the tapped button. A command has none."""
    return str(dict(interaction.data or {}).get("custom_id"))


def is_remote(interaction: Interaction) -> bool:
    """Return whether this is a tap on a match's button away from its table. The reply's buttons are remote too."""
    return tapped_id(interaction).startswith(REMOTE_FORMAT)


def _private_message(interaction: Interaction, screen: Screen) -> Arguments:
    return message(as_remote(screen) if is_remote(interaction) else screen)


def can_update_privately(interaction: Interaction) -> bool:
    """Return whether the tapped message is private, and the response is still free to replace it."""
    return is_private(interaction) and (not interaction.response.is_done() or is_updating(interaction))


async def think_privately(interaction: Interaction) -> None:
    """Defer with a private "thinking" message, unless already answered. The next `send_private` replaces it."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)
        interaction.extras[_THINKING] = True


async def acknowledge(interaction: Interaction) -> None:
    """Defer before slow work whose reply is private: as an update of a private message, or else as a new one."""
    if is_private(interaction) and not interaction.response.is_done():
        await interaction.response.defer()
    else:
        await think_privately(interaction)


def is_thinking_privately(interaction: Interaction) -> bool:
    return _THINKING in interaction.extras


async def send_deferred_reply(interaction: Interaction, arguments: Arguments) -> int:
    """Replace the "thinking" message of `think_privately` with the reply, and return its id."""
    filled = await interaction.edit_original_response(**arguments)
    del interaction.extras[_THINKING]
    return filled.id


async def send_private(
    interaction: Interaction, reply: Screen | str, file: tuple[str, bytes] | None = None, description: str | None = None
) -> int | None:
    """Send a new message that only the caller sees. Return its id if it is a follow-up, or None if the response.

    `file` is a name and its content, and `description` its alt text.
    """
    arguments = plain_message([reply]) if isinstance(reply, str) else _private_message(interaction, reply)
    files = [discord.File(io.BytesIO(file[1]), file[0], description=description)] if file else []
    if not interaction.response.is_done():
        await interaction.response.send_message(**arguments, files=files, ephemeral=True)
    elif is_thinking_privately(interaction):
        await send_deferred_reply(interaction, {**arguments, "attachments": files})
    else:
        sent: discord.WebhookMessage = await interaction.followup.send(**arguments, files=files, ephemeral=True)
        return sent.id
    return None


async def replace_private(interaction: Interaction, reply: Screen | str) -> int | None:
    """Replace the private message that was tapped. From a public one, or a command, send a new private message.

    Returns its id if it is a follow-up, as `send_private` does.
    """
    if not can_update_privately(interaction):
        return await send_private(interaction, reply)
    arguments = _private_message(interaction, [reply] if isinstance(reply, str) else reply)
    await update_tapped(interaction, arguments)
    return None


async def update_tapped(interaction: Interaction, arguments: Arguments) -> None:
    """Edit the message whose button was tapped, as the response or after deferring it."""
    if is_updating(interaction):
        await interaction.edit_original_response(**arguments)
    else:
        await interaction.response.edit_message(**arguments)


def is_updating(interaction: Interaction) -> bool:
    """Return whether the response was deferred as an update of the tapped message."""
    return interaction.response.type == discord.InteractionResponseType.deferred_message_update

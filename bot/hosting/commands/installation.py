"""The two ways to install the app, and what the developer portal must say for them to work."""

import discord

from bot.config import PORTAL
from bot.gateway.access import INVITE, invite_link
from bot.gateway.command_sync import HOW_TO_ALLOW_USER_INSTALLS

_PERMISSION_NAMES = {"read_messages": "View Channels"}
"""The portal's name for a permission, where it differs from discord.py's."""


def install_links(client: discord.Client, user_installs: bool) -> str:
    lines = [
        "Invite the bot to a server with this link:",
        invite_link(client),
        "To play in any DM or server, add it to your own account with this one:",
        f"https://discord.com/oauth2/authorize?client_id={client.application_id}"
        "&scope=applications.commands&integration_type=1",
    ]
    if not user_installs:
        lines.append(f"The second link does not work yet: {HOW_TO_ALLOW_USER_INSTALLS}")
    return "\n".join(lines)


def faults(application: discord.AppInfo) -> list[str]:
    """Return a sentence, with its remedy, for each setting in the portal that keeps the bot from working."""
    found = []
    if application.user_integration_config and not application.guild_integration_config:
        found.append(f"No server can add the bot: tick Guild Install on the Installation page of {PORTAL}.")
    if application.bot_require_code_grant:
        found.append(f"The invite link cannot work: turn off Requires OAuth2 Code Grant on the Bot page of {PORTAL}.")
    if application.interactions_endpoint_url:
        found.append(
            "Commands go to a web address instead of the bot:"
            f" empty Interactions Endpoint URL on the General Information page of {PORTAL}."
        )
    return found


def advice(application: discord.AppInfo) -> list[str]:
    """Return what to change so that Discord's own Add App button does what the invite link does."""
    if application.custom_install_url:
        return []  # The button leads wherever the host has chosen.
    for_servers = application.guild_integration_config
    defaults = (for_servers.oauth2_install_params if for_servers else None) or application.install_params
    where = f"under Default Install Settings, Guild Install, on the Installation page of {PORTAL}"
    if defaults is None or "bot" not in defaults.scopes:
        return [
            f"Add App does not add the bot to a server: {where}, add the scope bot, with {_permission_names(INVITE)}."
        ]
    lacking = INVITE & ~defaults.permissions
    if lacking.value and not defaults.permissions.administrator:
        return [f"Add App gives the bot too few permissions: {where}, add {_permission_names(lacking)}."]
    return []


def privacy_reminder(application: discord.AppInfo) -> str:
    """Return a reminder to give the portal a privacy policy's address, or "" if it has one."""
    if application.privacy_policy_url:
        return ""
    return (
        "Before you offer the bot to others, Discord's terms ask for your privacy policy's address in the Developer"
        f" Portal too: fill in Privacy Policy URL on the General Information page of {PORTAL}."
    )


def _permission_names(permissions: discord.Permissions) -> str:
    names = [name for name, granted in permissions if granted]
    return ", ".join(_PERMISSION_NAMES.get(name, name.replace("_", " ").title()) for name in names)

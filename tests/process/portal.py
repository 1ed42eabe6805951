"""The developer portal's settings on the loopback Discord, and a way to run a command to its end."""

from bot.gateway.access import INVITE
from tests.loopback import Process, payloads

SERVERS = "0"
USERS = "1"


def defaults(*scopes, permissions=INVITE.value):
    return {"oauth2_install_params": {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}}


def set_portal(discord, installs, **fields):
    application = payloads.application(discord.bot) | {"integration_types_config": installs} | fields
    discord.rest.routes["GET oauth2/applications/@me"] = lambda _: application


async def command(discord, folder, *arguments, **environment):
    """Its exit status and its output."""
    async with Process(discord, folder, *arguments, **environment) as process:
        status = await process.ended(90)
    assert "Traceback" not in process.output, process.output
    return status, process.output

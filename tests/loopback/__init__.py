"""A small Discord on 127.0.0.1, for a real bot process to log in to.

async with Discord() as discord, Process(discord, folder) as bot:
    user, channel = discord.add_user("Ann"), discord.add_channel(discord.add_guild())
    await bot.online()
    table = await discord.command(user, channel, "lbf start", computer="easy").reply()
    await discord.click(user, table, table.buttons[0]).reply()

It has Discord's rate limits: `discord.limits` counts the 429s, and can switch them off. Under them a first start takes
some seconds to upload the sprites, which `discord.add_sprites()` spares. `discord.add_guest_channel` makes a place
where the bot can only answer, and `bot.skip` lets hours pass. `discord.threads` lists the threads that were made.

For a bad day, set `discord.api_is_down`, or call `discord.limits.refuse_all_for` or `discord.set_hidden`.
"""

from tests.loopback.faults import Fault, Request
from tests.loopback.process import Process, alive, until
from tests.loopback.server import Discord
from tests.loopback.things import TOKEN, Attachment, Channel, Guest, Interaction, Message, User

__all__ = [
    "TOKEN",
    "Attachment",
    "Channel",
    "Discord",
    "Fault",
    "Guest",
    "Interaction",
    "Message",
    "Process",
    "Request",
    "User",
    "alive",
    "until",
]

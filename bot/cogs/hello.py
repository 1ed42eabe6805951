"""How people first meet the bot: the panel that it posts when it is added, and its reply to a mention."""

import discord

from bot.cogs.base import Cog
from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import suppress_permanent_failure
from bot.gateway.messages import plain_message
from bot.matches import limits
from bot.matches.model.values import Place
from bot.runtime.time import HOUR
from bot.services import Services
from bot.store import expiring_messages, play_panels
from bot.ui.menus import start_menus

JUST_ADDED_SECONDS = HOUR
"""Discord can also announce a server that has long had the bot, after an outage. That one gets no panel."""


class Hello(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._greeting = self.scheduler.job("Saying hello on server {}", self._greet)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._greeting.start(guild.id)

    async def _greet(self, guild_id: int) -> None:
        guild = self.client.get_guild(guild_id)
        if guild is None or guild.me is None or guild.system_channel is None or access.bot_lacks(guild.system_channel):
            return
        added_at = guild.me.joined_at
        if added_at is None or self.clock.wall() - added_at.timestamp() > JUST_ADDED_SECONDS:
            return
        panels = await play_panels.of_server(self.db, guild_id)
        if not any(each.is_hello and each.message_id >= discord.utils.time_snowflake(added_at) for each in panels):
            with suppress_permanent_failure():
                await self.delivery.play_panels.say_hello(guild.system_channel)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and not message.author.bot and _mentions_the_bot(message, message.guild):
            self.scheduler.spawn(self._answer_mention(message.guild, message.channel.id, message.author.id))

    async def _answer_mention(self, guild: discord.Guild, channel_id: int, user_id: int) -> None:
        """Point to `/play`, in a reply that stays until the channel may have another. A failed one is not retried."""
        subject = f"mention:{channel_id}"
        if access.bot_lacks(guild.get_channel_or_thread(channel_id)):
            return
        if await expiring_messages.has_subject(self.db, subject, self.clock.wall()):
            return
        if not self.limiter.allows(limits.MENTIONS_BY_PERSON, user_id):
            return
        if not self.limiter.take(limits.MENTIONS_IN_CHANNEL, channel_id):
            return
        self.limiter.take(limits.MENTIONS_BY_PERSON, user_id)
        screen = start_menus.answer_to_mention(self.services.command_ids, self.delivery.styles.of_server(guild.id))
        with suppress_permanent_failure():
            async with self.delivery.budget.request(Priority.PING):
                sent = await self.client.get_partial_messageable(channel_id).send(**plain_message(screen), silent=True)
            delete_at = self.clock.wall() + limits.MENTIONS_IN_CHANNEL.seconds
            await self.delivery.expiring_messages.add(Place(guild.id, channel_id), sent.id, subject, delete_at)


def _mentions_the_bot(message: discord.Message, guild: discord.Guild) -> bool:
    """Return whether its author typed the bot's name, or its role's. A reply to the bot's message is no mention."""
    return bool(guild.me) and (guild.me.id in message.raw_mentions or guild.self_role in message.role_mentions)

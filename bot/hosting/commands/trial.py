"""`little-big-monster check --channel ID`: tries the bot's largest messages and a thread, and reports on each."""

import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import discord

from bot.config import SetupError
from bot.delivery import threads
from bot.delivery.table_sync import ping_message
from bot.features.events.samples import full_league
from bot.gateway import access
from bot.gateway.budget import Budget
from bot.gateway.emoji import name_of
from bot.gateway.failures import FAILURES, Failure, failure_kind
from bot.gateway.messages import Arguments, message
from bot.gateway.tokens import Tokens
from bot.gateway.transport import Transport
from bot.hosting.commands import samples
from bot.locales import words_for
from bot.matches.model.kinds import Notice
from bot.store.matches import NO_SERVER
from bot.ui import sprites
from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.screen import characters
from rules_engine import GAMES

_TEST_EMOJI_NAME = "test"
"""The name of the emoji that is uploaded for the trial alone. It is as long as a sprite's name."""
_REMEDIES = {
    Failure.NO_ACCESS: "Give the bot View Channel and Send Messages here (in a thread, Send Messages in Threads).",
    Failure.LOCKED: "Unlock the thread, or choose another channel.",
    Failure.MESSAGE_REFUSED: "Report this line to the project. If it is a table, /settings can choose another style.",
    Failure.OUTAGE: "Check the connection and https://discordstatus.com, then try again.",
}
_THREAD_REMEDIES = _REMEDIES | {Failure.NO_ACCESS: "Give the bot Create Public Threads here."}


async def run(client: discord.Client, channel_id: int) -> bool:
    """Try each message, print a line for it, and return whether Discord accepted them all. Raises SetupError."""
    channel = await _fetch_channel(client, channel_id)
    guild_id = NO_SERVER if isinstance(channel, discord.abc.PrivateChannel) else channel.guild.id
    trial = Trial(client, channel_id)
    words = words_for("en")
    async with _emoji(client) as emoji:
        for game in GAMES:
            moments = samples.of_game(game)
            for style in BoardStyle:
                longest, busiest = samples.largest(moments, RenderOptions(words, style, emoji))
                size = f"{characters(longest)} characters, then {samples.buttons(busiest)} buttons"
                await trial.send(f"{words(f'{game}.name')} in {style} ({size})", message(longest), message(busiest))
    owner_id = access.owner_id(client)
    turn = ping_message(samples.to_ping(owner_id, guild_id, channel_id, Notice.TURN), RenderOptions(words))
    hurry = ping_message(samples.to_ping(owner_id, guild_id, channel_id, Notice.HURRY), RenderOptions(words))
    await trial.send("A ping for the application's owner", turn, hurry)
    if access.takes_threads(channel):
        sign_up, podium = full_league(RenderOptions(words))
        await trial.send("An event's message", message(sign_up), message(podium))
        table = samples.of_game("lbf")[-1].draw(RenderOptions(words))
        await trial.open_thread(channel, message(table))
    else:
        print("  Threads and events need a server's text channel, so they were not tried.")
    verdict = "PROBLEM" if trial.accepted < trial.tried else "ok"
    print(f"Channel: {verdict}. Discord accepted {trial.accepted} of {trial.tried} trials.")
    return trial.accepted == trial.tried


class Trial:
    """Sends messages to one channel as the bot does, and counts those that Discord takes at every step."""

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client = client
        self._channel_id = channel_id
        self._budget = Budget()
        self.tried = 0
        self.accepted = 0

    async def open_thread(self, parent: discord.TextChannel, table: Arguments) -> None:
        """Open a thread, try a table in it, rename it and archive it. The bot has no permission to delete one."""
        self.tried += 1
        try:
            thread = await threads.create(parent, "Trial")
        except FAILURES as error:
            print(f"  A thread: NOT opened. {_explain(error, _THREAD_REMEDIES)}", flush=True)
            return
        try:
            await self.send("A table in a thread", table, table, thread.id)
        finally:  # Even after Ctrl+C.
            try:
                await thread.edit(name="Trial, finished", archived=True)
            except FAILURES as error:
                print(f"  A thread: opened. NOT renamed and archived. {_explain(error)}", flush=True)
            else:
                self.accepted += 1
                print("  A thread: opened, renamed and archived. A moderator may delete it.", flush=True)

    async def send(self, title: str, first: Arguments, second: Arguments, channel_id: int | None = None) -> None:
        """Post `first`, edit it into `second`, and delete it."""
        channel = self._client.get_partial_messageable(channel_id or self._channel_id)
        transport = Transport(channel, self._budget, Tokens(time.time))
        self.tried += 1
        try:
            message_id = await transport.post(first)
        except FAILURES as error:
            print(f"  {title}: NOT posted. {_explain(error)}", flush=True)
            return
        problems = []
        try:
            await transport.edit(message_id, second)
        except FAILURES as error:
            problems.append(f"NOT edited. {_explain(error)}")
        finally:  # Even after Ctrl+C.
            try:
                await transport.delete(message_id)
            except FAILURES as error:
                problems.append(f"NOT deleted, so delete it by hand. {_explain(error)}")
        if problems:
            print(f"  {title}: posted. {' '.join(problems)}", flush=True)
        else:
            self.accepted += 1
            print(f"  {title}: posted, edited and deleted.", flush=True)


def _explain(error: BaseException, remedies: Mapping[Failure, str] = _REMEDIES) -> str:
    reason = " ".join(str(error).split()) or type(error).__name__
    return f"[{reason}] {remedies.get(failure_kind(error), 'Try again.')}"


async def _fetch_channel(
    client: discord.Client, channel_id: int
) -> discord.abc.GuildChannel | discord.abc.PrivateChannel | discord.Thread:
    """Fetch the channel. Raises SetupError if the bot cannot see it, or it takes no messages."""
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise SetupError(f"There is no channel {channel_id}: right-click the channel, and choose Copy Link.") from None
    except discord.Forbidden:
        raise SetupError(
            f"The bot cannot see channel {channel_id}: invite it to that server, and give it View Channel there."
        ) from None
    if not isinstance(channel, discord.abc.Messageable):
        raise SetupError(f"{channel_id} is a category or a forum, which takes no messages: choose a text channel.")
    return channel


@asynccontextmanager
async def _emoji(client: discord.Client) -> AsyncIterator[dict[str, str]]:
    """Yield each sprite's emoji, by name. One picture stands in for those that the bot has yet to upload.

    Uploading them here would take minutes, and collide with a bot that is doing the same.
    """
    images = sprites.images()
    on_discord = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
    written = {sprite: on_discord.get(name_of(image), "") for sprite, image in images.items()}
    stand_in = max(written.values()) or on_discord.get(_TEST_EMOJI_NAME, "")
    if not all(written.values()):
        print("  The bot has not uploaded all its sprites yet, so one picture stands in for those that are missing.")
    uploaded = None
    if not stand_in:
        try:
            uploaded = await client.create_application_emoji(name=_TEST_EMOJI_NAME, image=next(iter(images.values())))
        except discord.HTTPException as error:
            raise SetupError(f"Discord refused a sprite. {_explain(error)}") from None
        stand_in = str(uploaded)
    try:
        yield {sprite: emoji or stand_in for sprite, emoji in written.items()}
    finally:
        if uploaded:
            await uploaded.delete()

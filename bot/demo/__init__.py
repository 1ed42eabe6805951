"""The same bot, unchanged, on a simulated Discord in the browser."""

import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

import discord
import simcord
from simcord.preview import Preview

from bot.client import Bot, create_bot
from bot.config import Settings, SetupError
from bot.demo import simulator
from bot.hosting.serve import stop_requested, until
from bot.ui import sprites

PLAYERS = ("Coral", "Finn", "Gill", "Rex")


class Demo(NamedTuple):
    bot: Bot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: Preview


@asynccontextmanager
async def running(port: int = 0, rng: Random | None = None) -> AsyncIterator[Demo]:
    """The database is temporary, since the simulator's ids and clock start afresh each time."""
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database=Path(folder, "demo.db")), rng)
        async with simcord.run(bot, check_errors=False) as env:
            try:
                guild = env.create_guild("Board game night")
                channel = guild.create_text_channel("games", topic="Type /help, /lbf start or /monster start")
                hosts = guild.create_role(
                    "Hosts", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
                )
                players = [guild.add_member(env.create_user(name), roles=[hosts]) for name in PLAYERS]
                await env.settle()
                pictures = sprites.images()
                assets = {
                    simulator.emoji_url(written): (f"{name}.png", pictures[name])
                    for name, written in bot.stage.emoji.written.items()
                }
                preview = env.preview(channel, viewers=players, layout="channel", assets=assets, port=port)
                async with preview, simulator.in_real_time(env, preview, bot):
                    yield Demo(bot, env, channel, players, preview)
            finally:
                await bot.close()


async def demo(port: int, open_browser: bool) -> None:
    stop = stop_requested()
    try:
        async with running(port) as session:
            print(
                f"The demo is at {session.preview.url}\n"
                "Type /lbf start or /monster start in the message box. To answer as another player,"
                " switch the viewer at the top.\nGames here are not kept. Press Ctrl+C to stop.",
                flush=True,
            )
            if open_browser:  # In a thread, since some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(session.preview.url,), daemon=True).start()
            (await until(stop, session.preview.wait_closed())).cancel()
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"The demo could not run ({error}): try another --port, or none.") from None

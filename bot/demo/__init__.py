"""The same bot, unchanged, on a simulated Discord in the browser."""

import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

import simcord
from simcord.preview import Preview

from bot.client import Bot, create_bot
from bot.config import Settings, SetupError
from bot.demo import simulator
from bot.hosting.stopping import stop_requested, unless_stopped
from bot.ui import sprites

PLAYERS = ("Coral", "Finn", "Gill", "Wade")
HOW = "Type /help, /lbf start or /monster start, and pick it from the list. Esc, then Enter, sends it as it is."


class Demo(NamedTuple):
    """A demo that is running: the bot, the simulated Discord, and the web page that shows its one channel."""

    bot: Bot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: Preview


@asynccontextmanager
async def running(port: int = 0, rng: Random | None = None) -> AsyncIterator[Demo]:
    """Run the demo for the length of the block.

    Its database is temporary, since the simulator's ids and clock start afresh each time.
    """
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database=Path(folder, "demo.db")), rng)
        async with simcord.run(bot, check_errors=False) as env:
            try:
                simulator.name_the_bot(env, "Table")
                users = [env.create_user(name) for name in PLAYERS]
                guild = env.create_guild("Board game night", owner=users[0])
                channel = guild.create_text_channel("games", topic=HOW)
                players = [simcord.MemberActor(env, guild, users[0])]  # The owner is a member already.
                players += [guild.add_member(user) for user in users[1:]]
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
        async with running(port) as table:
            if stop.is_set():
                return
            print(
                f"The demo is at {table.preview.url}\n{HOW}\n"
                'To answer as another player, change "Viewing as". Games here are not kept. Ctrl+C stops the demo.',
                flush=True,
            )
            if open_browser:  # In a thread, since some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(table.preview.url,), daemon=True).start()
            await unless_stopped(stop, table.preview.wait_closed())
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"The demo could not run ({error}): try another --port, or none.") from None

"""The demo: the same bot, unchanged, on a simulated Discord in the browser."""

import logging
import os
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zoneinfo import available_timezones

import discord
import simcord
from simcord.preview import Preview

from bot.client import Bot, create_bot
from bot.config import Settings, SetupError
from bot.demo import places, simulator, simulator_page
from bot.demo.members import Members
from bot.hosting.stopping import stop_requested, unless_stopped
from bot.locales import DEFAULT
from bot.ui import sprites

PLAYERS = ("Coral", "Finn", "Gill", "Wade")
INSTRUCTIONS = (
    "Tap a button to begin. For a command such as /help, type it and pick it from the list, then Esc and Enter."
)


class Demo(NamedTuple):
    """A demo that is running: the bot, the simulated Discord, and the web page that shows it."""

    bot: Bot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: Preview


@asynccontextmanager
async def running(
    port: int = 0, rng: Random | None = None, *, members: bool = False, language: str = DEFAULT
) -> AsyncIterator[Demo]:
    """Run the demo for the length of the block.

    Its database is temporary, since the simulator's channels and messages start afresh each time.
    With `members`, the simulated members are there from the start. Otherwise a button in the page invites them.
    `language` is that of the server, and of everyone on it.
    """
    locale = next(each.value for each in discord.Locale if each.value.startswith(language))
    with tempfile.TemporaryDirectory() as folder, simulator.speaking(locale):
        bot = create_bot(Settings(database=Path(folder, "demo.db"), backup_days=0), rng)
        async with simulator.starting_now(bot) as env:
            try:
                env.backend.bot_user.name = "Table"
                simulator.link_opening_lines(env)
                channel, players = _create_server(env, locale)
                await env.settle()
                simulator.add_the_bot(env, channel)
                await env.settle()
                pictures = sprites.images()
                assets = {}
                for name, written in bot.delivery.emoji.written.items():
                    emoji_id = discord.PartialEmoji.from_str(written).id
                    assets[f"https://cdn.simcord.invalid/emojis/{emoji_id}.png"] = (f"{name}.png", pictures[name])
                preview = env.preview(
                    channel, viewers=players, layout="channel", assets=assets, port=port, timezone=_time_zone()
                )
                async with _serving(bot, preview, players, members):
                    yield Demo(bot, env, channel, players, preview)
            finally:
                await bot.close()


@asynccontextmanager
async def _serving(bot: Bot, preview: Preview, players: list[simcord.MemberActor], invite: bool) -> AsyncIterator[None]:
    """Serve the page, with the demo's additions to it, while the clock runs."""
    env, channel = preview.env, preview.channel
    members = Members(env, players[0].guild, channel)

    def news(player: simcord.MemberActor) -> dict[str, Any]:
        """Return the data that `static/demo.js` shows."""
        return {
            "places": places.menu(env, player, channel),
            "moderator": players[0].name,
            "members": members.invited,
            "now": env.now().isoformat(),
        }

    with (
        simulator_page.with_short_links(env),
        simulator_page.moving_between_places(preview, players),
        simulator_page.serving_our_script(preview, players, news, members.invite),
    ):
        async with preview, simulator.in_real_time(env, preview, bot), aclosing(members):
            if invite:
                members.invite()
            yield


def _create_server(env: simcord.Env, locale: str) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Create a server with one channel, and its players, of whom the first is a moderator.

    None of them owns the server, since an owner may do all.
    """
    guild = env.create_guild("Board game night", owner=env.create_user("Owner"), preferred_locale=locale)
    channel = guild.create_text_channel("games", topic=INSTRUCTIONS)
    permissions = discord.Permissions(manage_guild=True, manage_messages=True, manage_events=True)
    moderators = guild.create_role("Moderators", permissions=permissions)
    first, *others = [env.create_user(name) for name in PLAYERS]
    return channel, [guild.add_member(first, roles=[moderators]), *(guild.add_member(user) for user in others)]


def _time_zone() -> str:
    """Return the name of this machine's time zone, or UTC where it has none that a browser would know."""
    name = os.environ.get("TZ") or os.path.realpath("/etc/localtime").partition("zoneinfo/")[2]
    return name if "/" in name and name in available_timezones() else "UTC"


async def demo(port: int, open_browser: bool, language: str) -> None:
    logging.getLogger("bot").setLevel(logging.WARNING)  # Uploads to a simulator are not worth logging.
    stop = stop_requested()
    try:
        async with running(port, language=language) as started:
            if stop.is_set():
                return
            print(
                f"The demo is at {started.preview.url}\n{INSTRUCTIONS}\n"
                'To answer as another player, change "Viewing as", here or in a second tab.'
                f" {PLAYERS[0]} is the moderator. Games here are not kept. Ctrl+C stops the demo.",
                flush=True,
            )
            if open_browser:  # In a thread, since some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(started.preview.url,), daemon=True).start()
            await unless_stopped(stop, started.preview.wait_closed())
    except (OSError, simcord.SetupError) as error:
        raise SetupError(f"The demo could not run ({error}): try another --port, or none.") from None

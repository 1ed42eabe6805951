"""A simulated server with the bot in it, and people who use it as people do: by commands and buttons."""

import copy
import math
import re
from contextlib import asynccontextmanager
from random import Random

import discord
import simcord

from bot.client import create_bot
from bot.config import Settings
from bot.matches.model.progress import Progress
from bot.matches.results import counting
from bot.store import settings as store
from tests import schemas, simulator

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve")


def text(message):
    parts = [part["content"] for part in schemas.walk(message.components) if part["type"] == 10]
    return "\n".join([message.content, *parts]).strip()


def words(message):
    """The text, with ordinary spaces for those that do not break."""
    return text(message).replace("\u00a0", " ")


def buttons(message, *actions):
    found = [part for part in schemas.walk(message.components) if part["type"] == 2 and not part.get("disabled")]
    return [button for button in found if not actions or button.get("custom_id", ":::").split(":")[3] in actions]


def labels(message, *actions):
    return [button["label"] for button in buttons(message, *actions)]


def is_ping(message):
    """A plain message that opens with a mention."""
    return re.match(r"<@\d+>", message.content) is not None


def is_table(message):
    """A table or a lobby: components alone, where a ping or an announcement has plain text."""
    return bool(message.components) and not message.content


def _is_way_back(button):
    return button["custom_id"].endswith(":")


class Club:
    def __init__(self, env, settings, shard=None):
        self.env = env
        self.settings = settings
        self.rng = Random(2)
        self.pace = {"pace": "live"}
        """What `fish` and `monsters` choose. With no pace, a first move that never came would make a game daily."""
        self.guild = env.create_guild("Club", shard_id=shard)
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.member(name) for name in NAMES]
        self.ann, self.bob, self.cy, self.dee, self.eve = self.people
        powers = discord.Permissions(manage_messages=True, manage_guild=True, manage_events=True)
        self.mod = self.member("Mod", roles=[self.guild.create_role("Mods", permissions=powers)])

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def away(self, kind):
        """The same people, in a place of the kind `simulator.Away`, where Ann has installed the bot for herself."""
        there = copy.copy(self)
        there.pace = {}
        there.guild = simulator.UserInstall(self.env, kind, self.ann).guild
        there.channel = there.guild.create_text_channel("chat")
        there.people = [there.guild.add_member(person.user) for person in self.people]
        there.ann, there.bob, there.cy, there.dee, there.eve = there.people
        return there

    async def style(self, style, language=None):
        await self.bot.delivery.styles.change(self.guild.id, lambda _: store.Preferences(language, style))

    async def slash(self, who, command, channel=None, **options):
        """The reply, which there must be."""
        where = () if isinstance(who, simcord.UserHandle) else (channel or self.channel,)
        return self._reply(await who.slash(*where, command, **options))

    async def tap(self, who, message, label=None, custom_id=None):
        return self._reply(await who.click(message, label=label, custom_id=custom_id))

    async def forge(self, who, message, custom_id):
        return self._reply(await simulator.forge(self.env, who, message, custom_id))

    async def offer(self, who, label):
        return await self.tap(who, await self.tap(who, self.table(), "More"), label)

    def _reply(self, result):
        assert result.acknowledged
        return result.response or (result.followups or [None])[0]

    def file(self, message):
        assert message.ephemeral
        return simulator.attachment(self.env, message)

    def public(self, channel=None):
        found = simulator.stored(self.env, channel or self.channel)
        return [message for message in found if not message.ephemeral and simulator.is_from_bot(self.env, message)]

    def pings(self, channel=None):
        return [message for message in self.public(channel) if is_ping(message)]

    def tables(self, channel=None):
        return [message for message in self.public(channel) if is_table(message)]

    def announcements(self, channel=None):
        """What else the bot has said in public, such as who stopped a match."""
        return [message for message in self.public(channel) if not is_table(message) and not is_ping(message)]

    def table(self, channel=None):
        return self.tables(channel)[-1]

    def private(self, who, channel=None):
        found = simulator.stored(self.env, channel or self.channel)
        return [message for message in found if message.ephemeral and simulator.visible_to(message, who)]

    async def match(self, channel=None):
        """The latest match of the channel, as stored."""
        sql = "SELECT id FROM matches WHERE channel_id = ? ORDER BY rowid DESC"
        return await self.bot.matches.get((await self.bot.db.read(sql, ((channel or self.channel).id,)))[0][0])

    async def seated(self, channel=None):
        match = await self.match(channel)
        everyone = {person.id: person for person in self.people}
        return [everyone.get(seat.user_id) for seat in match.seats]

    async def dump(self):
        """Everything stored about matches, but for what Discord has been told."""
        tables = [await self.bot.db.read(f"SELECT * FROM {name}") for name in ("matches", "seats", "log", "ratings")]
        return [[{key: row[key] for key in row.keys() if key != "shown"} for row in rows] for rows in tables]  # noqa: SIM118

    async def find(self, who, panel, game="Little Big Fish", pace="Live"):
        """Two taps from a `/play` panel. Returns the private reply, which the bot goes on editing."""
        question = await self.tap(who, panel, f"Find a {game} game")
        await self.tap(who, question, pace)
        return question

    async def pair(self, game="Little Big Fish", pace="Live", people=None):
        """Ann and Bob find each other. Returns their thread."""
        panel = await self.slash(self.mod, "play")
        for who in people or (self.ann, self.bob):
            await self.find(who, panel, game, pace)
        return self.channel.threads[-1]

    async def block(self, who, whom):
        return (await who.context_menu(self.channel, "Block", whom)).response

    async def bar(self, whom):
        listing = await self.tap(self.mod, await self.slash(self.mod, "settings"), "Barred members")
        await self.mod.select(listing, [whom], custom_id="1:-:0:bar:")
        return listing

    async def erase(self, who):
        await self.tap(who, await self.tap(who, await self.slash(who, "privacy"), "Erase"), "Yes, erase everything")

    async def seekers(self):
        """The name, game and pace of each stored seek."""
        sql = "SELECT name, game, pace FROM seeks JOIN players ON players.id = player ORDER BY seeks.id"
        return [tuple(row) for row in await self.bot.db.read(sql)]

    async def fish(self, position=None, channel=None, **options):
        """Start Little Big Fish between Ann and Bob. Returns them in seat order."""
        await self.slash(self.ann, "lbf start", channel, opponent=self.bob, **self.pace | options)
        await self.tap(self.bob, self.table(channel), "Accept")
        return await self.arrange(position, channel)

    async def monsters(self, seats=2, position=None, channel=None, **options):
        await self.slash(self.ann, "monster start", channel, **self.pace | options)
        for person in self.people[1:seats]:
            await self.tap(person, self.table(channel), "Join")
        await self.tap(self.ann, self.table(channel), "Start")
        return await self.arrange(position, channel)

    async def alone(self, command, position):
        """Ann, in the first seat, against the easy computer."""
        await self.slash(self.ann, command, computer="easy")
        async with self.bot.matches.changing((await self.match()).id) as match:
            match.seats = tuple(sorted(match.seats, key=lambda seat: seat.user_id is None))
        await self.arrange(position)

    async def arrange(self, position, channel=None):
        """Make a match that has just begun start from `position` instead."""
        if position:
            async with self.bot.matches.changing((await self.match(channel)).id) as match:
                match.start = str(position)
                match.progress = Progress(position)
                match.revision = 0
            await self.bot.db.write("DELETE FROM log WHERE match_id = ?", (match.id,))
            await self.bot.db.write("UPDATE matches SET start = ? WHERE id = ?", (match.start, match.id))
            await self._show(match)
        return await self.seated(channel)

    async def tap_something(self, channel=None):
        """Whoever is to act taps on, at random, until one move is made."""
        match = await self.match(channel)
        who = next(person for person in self.people if person.id == match.seats[match.turn].user_id)
        message = self.table(channel)
        if match.rules.secret:
            panels = [each for each in self.private(who, channel) if buttons(each, "play", "look")]
            message = panels[-1] if panels else await self.slash(who, "hand", channel)
        while not (moves := buttons(message, "play")):
            options = [button for button in buttons(message, "look") if not _is_way_back(button)]
            await self.tap(who, message, custom_id=self.rng.choice(options)["custom_id"])
        eager = [button for button in moves if "eat" in button["label"]]
        await self.tap(who, message, custom_id=self.rng.choice(eager or moves)["custom_id"])

    async def play_turns(self, count, channel=None):
        """Tap on until each person has had `count` turns after the set-up, or the game is over."""
        while (match := await self.match(channel)).live:
            played = counting.turns_played(match, await self.bot.matches.full_history(match))
            if all(played[seat] >= count for seat in match.people):
                break
            await self.tap_something(channel)
        return match

    async def skip_turns(self, count=math.inf, channel=None):
        """As `play_turns`, or to the end, but with no taps: for a test that needs only what the moves lead to."""
        matches = self.bot.matches
        while (match := await self.match(channel)).live:
            played = counting.turns_played(match, await matches.full_history(match)) if count < math.inf else None
            if played and all(played[seat] >= count for seat in match.people):
                break
            move = self.rng.choice(match.state.moves())
            match, _ = await matches.play(match.id, match.seats[match.turn].user_id, [move], match.revision)
            if match.live and not match.seats[match.turn].is_person:
                await self.env.settle()
        await self._show(match)
        return await self.match(channel)

    async def to_and_fro(self, people, turns, channel=None):
        """From `lbf("Sd1")`, each of the two swims out and back in each of so many turns."""
        for _ in range(turns):
            await self.slash(people[0], "lbf move", channel, move="d1 f1 d1")
            await self.slash(people[1], "lbf move", channel, move="f6 d6 f6")

    async def skip_to_and_fro(self, people, turns):
        """As `to_and_fro`, but with no commands."""
        match = await self.match()
        for _ in range(turns):
            for who, moves in zip(people, (["d1-f1", "f1-d1"], ["f6-d6", "d6-f6"]), strict=True):
                match, _ = await self.bot.matches.play(match.id, who.id, moves, match.revision)
        await self._show(match)

    async def _show(self, match):
        await self.bot.delivery.refresh(match)
        await self.env.settle()

    async def advance_to(self, timestamp):
        await self.env.advance_time(timestamp - self.env.now().timestamp())

    async def play_out(self, channel=None):
        while (match := await self.match(channel)).live:
            await self.tap_something(channel)
        return match

    async def resign(self, who, channel=None):
        return await self.tap(who, await self.slash(who, "resign", channel), "Yes, resign")

    async def restart(self, meanwhile=None):
        await self.bot.close()
        if meanwhile:
            await meanwhile()
        await self.env.restart_bot(create_bot(self.settings, self.rng))
        simulator.watch_scheduler(self.env)
        await self.env.settle()


def quick_settings(database):
    return Settings(database=database, computer_pause=0, computer_workers=1, backup_days=0)


@asynccontextmanager
async def simulation(settings, shards=1, sprites=True):
    """When it ends, every request that the bot made must have been valid, and nothing may have been raised.

    With `sprites`, Discord has them already, which saves some hundreds of uploads.
    """
    bot = create_bot(settings, Random(1))
    bot.shard_count = shards
    env = simcord.Env(bot, settle_timeout=120)
    simulator.hold_long_timers(env)
    if sprites:
        simulator.add_sprites(env)
    await env.start()
    simulator.watch_scheduler(env)
    try:
        yield env
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    simulator.check_user_installs(env)
    for request in env.http_requests:
        schemas.check_request(request)

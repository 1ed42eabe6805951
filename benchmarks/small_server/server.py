"""Runs the simulated server for four weeks, and then until its games are over, and counts what happens."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import discord
import simcord

from benchmarks.small_server import people
from benchmarks.small_server.people import Person
from bot.client import Bot, create_bot
from bot.config import Settings
from bot.demo import simulator
from bot.matches.model.kinds import Ending, Status
from bot.matches.model.match import Match
from bot.runtime.time import DAY, MINUTE
from bot.store import matches as store
from tests.simulator import hold_long_timers

NAMES = ("Ann", "Bob", "Cyd", "Dee", "Eve")
SILENT_MEMBERS = 10
DAYS = 28
WISH_LASTS = 3 * DAY
GLANCE_SECONDS = 30
STAYS_AFTER_A_QUICK_MOVE = 5 * MINUTE


@dataclass
class Wish:
    user_id: int
    game: str
    made_at: float
    tries: int = 0
    match_id: str | None = None


@dataclass
class Figures:
    """What one run counted."""

    wishes: int = 0
    played_out: int = 0
    at_first_try: int = 0
    lost_unseen: int = 0
    """Games lost on time by someone who had not looked in since they began."""
    called_off: int = 0
    messages: list[int] = field(default_factory=list)
    """For each day, the messages besides tables that the bot posted in the channel and left there at midnight."""


class Server:
    def __init__(self, env: simcord.Env, bot: Bot, seed: int) -> None:
        self._env = env
        self._bot = bot
        self._guild = env.create_guild("Friends", owner=env.create_user("Owner"))
        self._channel = self._guild.create_text_channel("games")
        for number in range(SILENT_MEMBERS):
            self._guild.add_member(env.create_user(f"Friend {number}"))
        actors = [self._guild.add_member(env.create_user(name)) for name in NAMES]
        self._people = [Person(env, actor, self._channel, f"{seed} {actor.name}") for actor in actors]
        self._visits = {each: people.visits(Random(f"{seed} {each.actor.name} visits")) for each in self._people}
        self._moods = {each: Random(f"{seed} {each.actor.name} moods") for each in self._people}
        self._midnight = env.now().timestamp() // DAY * DAY
        self._wishes: list[Wish] = []
        self._seen: set[tuple[int, str]] = set()
        """Each person with each game of theirs that was under way while they were there."""
        self._figures = Figures()
        bot.matches.listeners.append(self._note_start)

    @property
    def _now(self) -> float:
        return self._env.now().timestamp() - self._midnight

    def _note_start(self, match: Match) -> None:
        """Give a game that begins to the open wish of each of its players, whichever game they first had in mind."""
        for user_id in match.user_ids if match.change.began else ():
            if wish := self._open_wish(user_id):
                wish.match_id = match.id

    def _open_wish(self, user_id: int) -> Wish | None:
        theirs = [each for each in self._wishes if each.user_id == user_id and not each.match_id]
        return next((each for each in theirs if self._now < each.made_at + WISH_LASTS), None)

    async def _set_up(self) -> simcord.ResponseMessage:
        """Have a moderator post the `/play` panel, and turn on the day's puzzles."""
        role = self._guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
        moderator = self._guild.add_member(self._env.create_user("Moderator"), roles=[role])
        await self._env.settle()
        panel = (await moderator.slash(self._channel, "play")).response
        settings = (await moderator.slash(self._channel, "settings")).response
        assert panel and settings
        await moderator.click(settings, label="Announce it here")
        return panel

    async def run(self) -> Figures:
        panel = await self._set_up()
        next_visit = {each: next(self._visits[each]) for each in self._people}
        here_until = dict.fromkeys(self._people, 0.0)
        while self._now < DAYS * DAY + WISH_LASTS or await store.live(self._bot.db):
            for person in self._people:
                if next_visit[person][0] <= self._now + 1:
                    here_until[person] = max(here_until[person], next_visit[person][1])
                    next_visit[person] = next(self._visits[person])
                    await self._arrive(person, panel)
                if self._now < here_until[person] and await self._glance(person):
                    here_until[person] = max(here_until[person], self._now + STAYS_AFTER_A_QUICK_MOVE)
            if self._now < max(here_until.values()):
                await self._advance_to(self._now + GLANCE_SECONDS)
            else:
                await self._advance_to(min(begins for begins, _ in next_visit.values()))
        return await self._count()

    async def _arrive(self, person: Person, panel: simcord.ResponseMessage) -> None:
        """Begin a visit. Its draws are all made here, so that each version of the bot meets the same moods."""
        mood = self._moods[person]
        wishes, answers, chats = mood.random(), mood.random(), mood.random()
        game = mood.choice(people.GAMES)
        [way] = mood.choices(list(people.WAYS), list(people.WAYS.values()))
        friend = mood.choice([each.actor for each in self._people if each is not person])
        person.is_willing = answers < people.ANSWER_CHANCE
        if chats < people.CHAT_CHANCE:
            await person.actor.send(self._channel, "Hello")
        user_id = person.actor.id
        if wishes < people.WISH_CHANCE and self._now < DAYS * DAY and not self._open_wish(user_id):
            self._wishes.append(Wish(user_id, game, self._now))
        if (wish := self._open_wish(user_id)) and not await self._is_waiting(user_id):
            wish.tries += 1
            await person.ask_for(wish.game, way, friend, panel)

    async def _is_waiting(self, user_id: int) -> bool:
        sql = "SELECT 1 FROM seeks JOIN players ON players.id = player WHERE user_id = ?"
        in_a_lobby = any(match.status == Status.OPEN for match in await self._bot.matches.of_person(user_id))
        return in_a_lobby or bool(await self._bot.db.read(sql, (user_id,)))

    async def _glance(self, person: Person) -> bool:
        """Let the person look round. Return whether they moved while a fast or live game of theirs is on."""
        has_moved = await person.glance()
        playing = [match for match in await self._bot.matches.of_person(person.actor.id) if match.playing]
        self._seen |= {(person.actor.id, match.id) for match in playing}
        return has_moved and any(match.clock.is_quick for match in playing)

    async def _advance_to(self, time: float) -> None:
        day = len(self._figures.messages)
        if day < DAYS and time >= (day + 1) * DAY - 1:
            await self._env.advance_time(max(0, (day + 1) * DAY - 1 - self._now))
            left = await self._messages_left()
            self._figures.messages.append(len([at for at in left if at >= day * DAY]))
        await self._env.advance_time(max(0, time - self._now))

    async def _messages_left(self) -> list[float]:
        """Return when each of the bot's public messages in the channel was posted, but for tables and the panel."""
        sql = "SELECT message_id FROM matches UNION SELECT message_id FROM play_panels"
        tables = {row[0] for row in await self._bot.db.read(sql)}
        return [
            discord.utils.snowflake_time(message.id).timestamp() - self._midnight
            for message in self._env.backend.messages[self._channel.id].values()
            if message.author_id == self._env.backend.bot_user.id and message.visible_to(0) and message.id not in tables
        ]

    async def _count(self) -> Figures:
        figures = self._figures
        matches = {match_id: await self._bot.matches.get(match_id) for match_id in await store.every_id(self._bot.db)}
        played = [each for each in self._wishes if each.match_id and matches[each.match_id].ending == Ending.PLAYED]
        figures.wishes = len(self._wishes)
        figures.played_out = len(played)
        figures.at_first_try = len([each for each in played if each.tries <= 1])
        for match in matches.values():
            figures.called_off += match.ending == Ending.NO_SHOW
            late = [seat.user_id or 0 for seat in match.seats if seat.departure]  # Nobody resigns.
            figures.lost_unseen += any((user_id, match.id) not in self._seen for user_id in late)
        return figures


async def simulate(seed: int) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database=Path(folder, "friends.db"), computer_pause=0, backup_days=0), Random(seed))
        simulation = simcord.run(bot, settle_timeout=600)
        hold_long_timers(simulation._env)
        async with simulation as env:
            simulator.link_opening_lines(env)
            try:
                return await Server(env, bot, seed).run()
            finally:
                await bot.close()

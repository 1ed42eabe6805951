"""The bot: its wiring, start-up and shutdown."""

import asyncio
from contextlib import ExitStack, suppress
from random import Random, SystemRandom

import discord
from cachetools import FIFOCache
from discord import Interaction
from discord.ext import commands

from bot.cogs import (
    discord_events,
    games,
    hello,
    help,
    lbf,
    lobbies,
    me,
    moderation,
    monster,
    more,
    playing,
    practice,
    privacy,
    replays,
    resigning,
    settings,
    starting,
    stats,
)
from bot.cogs.base import Cog, Translator
from bot.cogs.router import Router
from bot.config import Settings
from bot.delivery.delivery import Delivery
from bot.feature import Feature
from bot.features.events import setup as events
from bot.features.finding import setup as finding
from bot.features.personal import setup as personal
from bot.features.training import setup as training
from bot.gateway import budget, proxy
from bot.gateway.command_sync import CommandSync
from bot.gateway.failures import DISCORD
from bot.hosting.safeguards import gateway_watchdog, inspection, restoring, status_file
from bot.hosting.safeguards.backups import Backups, require_same_database_as_backups
from bot.hosting.safeguards.disk_watch import DiskWatch
from bot.hosting.safeguards.heartbeat import Heartbeat
from bot.hosting.safeguards.lock import lock_database
from bot.hosting.safeguards.owner_alerts import Cause, OwnerAlerts
from bot.hosting.safeguards.ownership import require_own_database
from bot.matches.jobs.computers import ComputerPool, Computers
from bot.matches.jobs.timekeeper import Timekeeper
from bot.matches.service import Matches
from bot.runtime.limiter import Limiter
from bot.runtime.scheduler import Scheduler
from bot.services import Services
from bot.store import damage, owner
from bot.store.backup_folder import BackupFolder
from bot.store.database import Database
from bot.store.erasures import ErasureList
from bot.store.errors import StoreError
from bot.ui.links import Links

COGS: tuple[type[Cog], ...] = (
    *(lbf.LittleBigFish, monster.GoMonster),
    *(starting.Starting, lobbies.Lobbies, practice.Practice, playing.Playing, more.More, resigning.Resigning),
    *(games.Games, help.Help, stats.Stats, replays.Replays, me.Me, privacy.Privacy),
    *(settings.ServerSettings, moderation.Moderation, hello.Hello, discord_events.DiscordEvents),
)
"""The cogs of the core. A new game adds its own here."""
FEATURES = (training.setup, finding.setup, events.setup, personal.setup)
"""The function that makes each feature's parts. The bot plays without any of them."""
SHUTDOWN_GRACE_SECONDS = 2.5
SYNC_GRACE_SECONDS = 300
"""How long the commands may fail to sync before the owner is told, since most such failures pass by themselves."""
RATE_LIMITS_KEPT = 1000
"""discord.py would keep a kilobyte for each channel of the last five minutes, and go through them all for a new one."""


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class Bot(commands.AutoShardedBot):
    """The Discord client. It makes each part of the bot, starts them at login and stops them on closing."""

    def __init__(self, settings: Settings, rng: Random) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Router,
            # Messages are only counted, and checked for a mention. Their content is never asked for.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            activity=discord.CustomActivity("/play"),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=1,  # Until `connect` asks Discord. A simulated Discord never gets that far, and needs a number.
            **proxy.client_options(settings),
        )
        self.http._buckets = FIFOCache(RATE_LIMITS_KEPT)  # type: ignore[assignment]
        assert isinstance(self.tree, Router)
        self.router = self.tree
        self.scheduler = Scheduler(_now, DISCORD)
        self.db = Database(settings.database, self._back_up_before_upgrade)
        features: list[Feature] = []
        self.matches = Matches(self.db, _now, rng, settings.computer_pause, Limiter(self.scheduler.clock), features)
        self.pool = ComputerPool(settings.computer_workers, rng)
        self.delivery = Delivery(self, self.matches, self.scheduler, features)
        self.availability = self.delivery.availability
        self.computers = Computers(self.matches, self.scheduler, self.pool, self.delivery.refresh_soon)
        show = self.delivery.queue_refresh
        is_unseen = self.delivery.table_sync.is_unseen
        Timekeeper(self.matches, self.scheduler, self.availability, show, is_unseen)  # It runs as a listener.
        links = Links(settings.privacy_policy_url, settings.contact_url)
        erasures = ErasureList(BackupFolder(settings.database, settings.backup_dir).erasures_file)
        self.services = Services(
            self, self.matches, self.computers, self.scheduler, self.delivery, erasures, links, features
        )
        self.router.services = self.services
        self.command_sync = CommandSync(self.router, self.db, self.delivery.budget, self.services.command_ids)
        self.alerts = OwnerAlerts(self.services, is_on=settings.alert_owner)
        self.backups = Backups(settings, self.scheduler, self.alerts)
        self.disk_watch = DiskWatch(self.db, self.scheduler, self.alerts)
        self._settings = settings
        self._held = ExitStack()
        """What must be let go of on closing, such as the database's lock."""
        self._shutdown: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        """Take the database for this bot alone, and log in. Raises SetupError or UnusableDatabase."""
        try:
            await self._take_database()
            self.http.connector = budget.RateLimitedConnector()  # It can be made only in a running loop.
            await super().login(token)
        except BaseException:
            await self.db.close()
            self._held.close()
            raise

    async def _take_database(self) -> None:
        """Lock the file, and report a bad one before the network is tried."""
        path = self.db.path
        self._held.enter_context(lock_database(path))
        status_file.write(path, status_file.Contact.NOT_CONNECTED)  # A killed bot has left its last status there.
        needs_upgrade = inspection.needs_upgrade(path)
        inspection.require_playable(path)
        require_same_database_as_backups(self._settings)
        if not needs_upgrade:  # An older one is upgraded only once it is known to be this application's.
            await self.db.open()

    async def _back_up_before_upgrade(self, version: int) -> None:
        """Pass the call on, since the database is made before the backups are."""
        await self.backups.before_upgrade(version)

    async def setup_hook(self) -> None:
        """Add the cogs and the features, and take up whatever was under way when the bot last stopped."""
        await self._open_database()
        damage.listeners.append(self.alerts.report_damage)
        self._held.callback(damage.listeners.remove, self.alerts.report_damage)
        await self.delivery.styles.load()
        parts = [part for setup in FEATURES for part in setup(self.services)]
        self.services.features.extend(part for part in parts if isinstance(part, Feature))
        for cog in [kind(self.services) for kind in COGS] + [part for part in parts if isinstance(part, Cog)]:
            await self.add_cog(cog)
            self.router.add_buttons(cog)
        await restoring.catch_up(self.services)
        await self.scheduler.job("Updating the slash commands", self._sync_commands).run()
        await self.delivery.fast_clocks.recover()
        await self.delivery.tables.backlog.recover()
        self.scheduler.job("Resuming the computers' turns", self.computers.recover).start()
        self.scheduler.job("Uploading the sprites", self.delivery.emoji.sync).start()
        self.backups.hourly.start()

    async def _open_database(self) -> None:
        """Open the database, if it is this application's. Raises WrongApplication, with nothing changed."""
        if not self._settings.new_application:
            await require_own_database(self, self.db.path)
        await self.db.open()
        with suppress(StoreError):  # The next start tries again.
            await owner.record(self.db, self.application_id or 0)
            await self.backups.name_database(self.db)

    async def _sync_commands(self) -> None:
        try:
            await self.command_sync.sync(Translator())
        except Exception as error:
            self.alerts.report(Cause.COMMANDS, str(error) or repr(error), after=SYNC_GRACE_SECONDS)
            raise
        self.alerts.clear(Cause.COMMANDS)
        self.services.commands_synced = True

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]
        self.delivery.emoji.budget = self.delivery.budget
        self.scheduler.spawn(status_file.keep_current(self.db.path, self.availability))
        self.scheduler.spawn(gateway_watchdog.keep_watching(self, self.delivery))
        if self._settings.heartbeat_url:
            Heartbeat(self._settings, self.scheduler).sending.start()
        self.disk_watch.hourly.start()
        self.alerts.clear_damage_in_a_day()
        restoring.keep_deleting_servers(self.services)
        await super().connect(reconnect=reconnect)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.availability.note_connected(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.availability.note_disconnected(shard_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        self.availability.note_interaction()
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.router.press(interaction)
            interaction.message = None  # It is most of the size of an interaction, whose token may be kept for minutes.

    async def on_message(self, message: discord.Message, /) -> None:
        """Ignore the message, since the bot has no prefix commands."""

    async def close(self) -> None:
        self._shutdown = self._shutdown or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)  # Two callers may be waiting, and one may be cancelled.
        if self.http.connector:  # discord.py cannot close a client that never began to log in.
            await super().close()

    async def _shut_down(self) -> None:
        """Finish what is in flight, then close the workers and the database."""
        self.router.closing = True
        if self.router.in_flight:
            await asyncio.wait(self.router.in_flight, timeout=SHUTDOWN_GRACE_SECONDS)
        for task in self.router.in_flight:
            task.cancel()
        await self.scheduler.stop()
        await self.pool.close()
        await self.delivery.close()
        await self.db.close()
        self._held.close()


def create_bot(settings: Settings, rng: Random | None = None) -> Bot:
    """Return a bot that is not yet logged in. `rng` decides all chance: give one only to repeat a game."""
    return Bot(settings, rng or SystemRandom())

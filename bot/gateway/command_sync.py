"""Registers the bot's commands with Discord, and says where they may be used."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.config import PORTAL
from bot.gateway.budget import Budget, Priority
from bot.store import settings
from bot.store.database import Database

log = logging.getLogger(__name__)

SLASH_COMMAND = 1
ACTIVITY_ENTRY = 4
"""The type of the command that Discord adds when Activities are on. It refuses a sync that leaves that out."""
HOW_TO_ALLOW_USER_INSTALLS = (
    f"tick User Install under Installation Contexts, on the Installation page of {PORTAL}, then restart the bot."
)


def allows_user_installs(application: discord.AppInfo | None) -> bool:
    """Return whether the Developer Portal lets people add the app to their own account.

    If Discord names no kind of install at all, the only way to know is to offer it the commands.
    """
    if application is None:
        return False
    return application.user_integration_config is not None or application.guild_integration_config is None


class CommandSync:
    """Keeps Discord's copy of the slash commands and context menus up to date."""

    def __init__(
        self, tree: app_commands.CommandTree, db: Database, budget: Budget, command_ids: dict[str, int]
    ) -> None:
        self._tree = tree
        self._command_ids = command_ids
        """The caller's dictionary, which is filled with each slash command's id by name."""
        self._db = db
        self._budget = budget
        self.user_installs = False
        """Whether the commands are offered to those who add the app to their own account."""

    async def sync(self, translator: app_commands.Translator) -> None:
        """Sync the commands, for user installs too if Discord accepts that. Raises FAILURES or StoreError."""
        self._set_installs(user_installs=allows_user_installs(self._tree.client.application))
        try:
            await self._send_if_changed(translator)
        except discord.HTTPException as error:
            if not self.user_installs or error.status != HTTPStatus.BAD_REQUEST:
                raise
            self._set_installs(user_installs=False)
            await self._send_if_changed(translator)
            log.warning(
                "Discord refused the commands for user installs (code %s), so they work only where the bot is: %s",
                error.code,
                HOW_TO_ALLOW_USER_INSTALLS,
            )

    def _set_installs(self, user_installs: bool) -> None:
        self.user_installs = user_installs
        self._tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
        self._tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=user_installs
        )
        if command := self._tree.get_command("settings"):  # It makes no sense where the bot is a guest.
            contexts = command.allowed_contexts or app_commands.AppCommandContext()
            command.allowed_contexts = contexts.merge(app_commands.AppCommandContext(private_channel=False))
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)

    async def _send_if_changed(self, translator: app_commands.Translator) -> None:
        """Send the commands if they have changed since the last sync, or if Discord has lost any."""
        ours = self._tree.get_commands()  # Context menus are among them.
        payload = [await command.get_translated_payload(self._tree, translator) for command in ours]
        client = self._tree.client
        assert client.application_id is not None
        digest = hashlib.sha256(json.dumps([client.application_id, payload], sort_keys=True).encode()).hexdigest()
        theirs = await self._fetch()
        self._note_ids(theirs)
        entry_commands = [command for command in theirs if command.get("type") == ACTIVITY_ENTRY]
        their_names = [command["name"] for command in theirs if command.get("type") != ACTIVITY_ENTRY]
        has_them_all = sorted(their_names) == sorted(command.name for command in ours)
        if has_them_all and digest == await settings.fact(self._db, "commands"):
            return
        async with self._budget.request(Priority.BACKGROUND):
            synced = await client.http.bulk_upsert_global_commands(client.application_id, payload + entry_commands)
        self._note_ids(synced)
        await settings.set_fact(self._db, "commands", digest)

    async def _fetch(self) -> list[dict[str, Any]]:
        """Fetch the commands as raw JSON. discord.py's `fetch_commands` and `sync` lose parts of an entry command."""
        client = self._tree.client
        route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
        async with self._budget.request(Priority.BACKGROUND):
            return list(await client.http.request(route, params={"with_localizations": "true"}))

    def _note_ids(self, commands: Sequence[Mapping[str, Any]]) -> None:
        """Keep each slash command's id, which a message needs to mention it."""
        slash_commands = [command for command in commands if command.get("type", SLASH_COMMAND) == SLASH_COMMAND]
        self._command_ids.update({command["name"]: int(command["id"]) for command in slash_commands})

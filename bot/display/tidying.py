"""Looking after the threads that the bot opened: their names follow their players, and they are archived when done."""

from typing import Any

import discord

from bot.display.budget import Budget, Priority
from bot.display.errands import Errands
from bot.display.failures import unless_refused
from bot.display.looks import Looks, with_names_if_allowed
from bot.matches.errors import Refusal
from bot.matches.match import Match
from bot.matches.scene import public
from bot.matches.scheduler import Scheduler
from bot.matches.service import Matches
from bot.store import threads as store
from bot.ui import menus
from bot.ui.look import Look


class Tidying:
    """Renames and archives as the rows say. A renaming can wait for minutes, so it holds up only its own server's."""

    def __init__(
        self, client: discord.Client, matches: Matches, scheduler: Scheduler, looks: Looks, budget: Budget
    ) -> None:
        self._client = client
        self._matches = matches
        self._db = matches.db
        self._clock = matches.clock
        self._looks = looks
        self._budget = budget
        self._renaming = Errands(scheduler, self._rename_those_due, "Renaming threads")
        self._archiving: Errands[None] = Errands(scheduler, self._archive_those_due, "Archiving threads")
        matches.listeners.append(self._saved)

    def _saved(self, match: Match) -> None:
        if not match.place.is_rated or match.place.thread_wait:
            return
        if match.change.began or match.change.old_place:
            self._renaming.start(match.place.guild_id)
        if match.change.ended:
            self._archiving.start(None, after=store.ARCHIVE_AFTER)

    async def catch_up(self) -> None:
        """At the start, and after an erasure."""
        self._archiving.start(None)
        for guild_id in await store.servers_with_misnamed(self._db):
            self._renaming.start(guild_id)

    async def _archive_those_due(self, _: None) -> bool:
        while thread := await store.next_to_archive(self._db):
            if (wait := thread["archive_at"] - self._clock()) > 1:
                self._archiving.start(None, after=wait)
                break
            await self._edit(thread["id"], archived=True)
            await store.note_archived(self._db, thread["id"], thread["archive_at"])
        return True

    async def _rename_those_due(self, guild_id: int) -> bool:
        while due := await store.misnamed(self._db, guild_id):
            for thread_id, match_id in due:
                await self._rename(guild_id, thread_id, match_id)
        return True

    async def _rename(self, guild_id: int, thread_id: int, match_id: str) -> None:
        named: set[int] = set()
        try:
            match = await self._matches.get(match_id)
        except Refusal:  # It is damaged.
            await self._edit(thread_id, archived=False, name=self._looks.of_server(guild_id).words("thread.unused"))
        else:
            named = menus.named_in_thread(public(match))
            await self._name_for(match, thread_id)
        async with self._db.transaction() as transaction:
            await store.set_named(transaction, thread_id, named)
            await store.archive_again(transaction, thread_id, self._clock())
        self._archiving.start(None)

    async def _name_for(self, match: Match, thread_id: int) -> None:
        async def rename(look: Look) -> None:
            name = menus.thread_name(public(match), look)
            known = self._client.get_channel(thread_id)
            if not isinstance(known, discord.Thread) or known.name != name:
                await self._request(thread_id, archived=False, name=name)

        with unless_refused():
            await with_names_if_allowed(self._looks.public(match), rename)

    async def _edit(self, thread_id: int, **changes: Any) -> None:
        """A thread that is deleted, locked or out of reach is left as it is."""
        with unless_refused():
            await self._request(thread_id, **changes)

    async def _request(self, thread_id: int, **changes: Any) -> None:
        """By id, since an archived thread is not in the cache."""
        async with self._budget.request(Priority.BACKGROUND):
            await self._client.http.edit_channel(thread_id, **changes)

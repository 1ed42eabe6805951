"""The DMs that tell the application's owner of trouble that needs them, and that it has passed."""

import logging
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import discord

from bot.gateway import access
from bot.gateway.budget import Priority
from bot.gateway.failures import TRANSIENT_FAILURES, failure_kind
from bot.locales import ENGLISH, Words
from bot.runtime.time import DAY
from bot.services import Services, ServiceUser
from bot.store import people, settings as facts
from bot.store.errors import StoreError
from bot.ui import paging
from bot.ui.screen import checksum, lines

log = logging.getLogger(__name__)

LONGEST_DETAIL = 1000


class Cause(StrEnum):
    """The kinds of trouble. Each has its two sentences under `owner` in the catalogues."""

    BACKUP = "backup"
    DISK = "disk"
    DAMAGE = "damage"
    COMMANDS = "commands"


class _Trouble(NamedTuple):
    detail: str
    blanks: dict[str, object]


class _Told(NamedTuple):
    """When the owner was last told of a cause, and whether they have yet to hear that it has passed."""

    at: int = 0
    is_open: bool = False


class OwnerAlerts(ServiceUser):
    """Sends the owner at most one DM a day for each cause, and one more when it has passed.

    What was sent is stored, so that a restart does not repeat it. A database that cannot be used stops no DM.
    """

    def __init__(self, services: Services, is_on: bool) -> None:
        super().__init__(services)
        self._is_on = is_on
        self._troubles: dict[Cause, _Trouble] = {}
        self._told: dict[Cause, _Told] = {}
        self._refusal_logged = False
        self._telling = self.scheduler.job("Telling the owner about the {}", self._tell_if_due)
        self._damage_passing = self.scheduler.job("Ending the alert about damage", self._clear_damage)

    def report(self, cause: Cause, detail: str = "", after: float = 0, **blanks: object) -> None:
        """Tell the owner of trouble, unless it is cleared within `after` seconds. Call it again while it lasts.

        `detail` is shown as it is, so it must name no player.
        """
        self._troubles[cause] = _Trouble(detail, blanks)
        self._telling.start(cause, after=after)

    def clear(self, cause: Cause) -> None:
        """Note that all is well, and say so if the owner was told otherwise."""
        self._troubles.pop(cause, None)
        self._telling.start(cause)

    def report_damage(self) -> None:
        self.report(Cause.DAMAGE)
        self.clear_damage_in_a_day()

    def clear_damage_in_a_day(self) -> None:
        """Count damage as passed once none has been met for a day. Only reading every row could tell for sure."""
        self._damage_passing.cancel()
        self._damage_passing.start(after=DAY)

    async def _clear_damage(self) -> None:
        self.clear(Cause.DAMAGE)

    async def _tell_if_due(self, cause: Cause) -> None:
        if not self._is_on:
            return
        told = await self._last_told(cause)
        trouble = self._troubles.get(cause)
        now = int(self.clock.wall())
        nonce = checksum([cause, str(told)])
        if trouble and abs(now - told.at) >= DAY:  # The clock may have been set back.
            words = await self._owners_words()
            detail = paging.cut(trouble.detail, LONGEST_DETAIL).replace("`", "'")
            what = words(f"owner.{cause}.trouble", **trouble.blanks)
            text = lines(what, f"```\n{detail}\n```" if detail else None, words("owner.how_to_stop"))
            await self._note_told(cause, _Told(now, is_open=await self._send(text, nonce)))
        elif not trouble and told.is_open:
            words = await self._owners_words()
            await self._send(words(f"owner.{cause}.passed"), nonce)
            await self._note_told(cause, _Told(told.at, is_open=False))

    async def _last_told(self, cause: Cause) -> _Told:
        if cause not in self._told:
            with suppress(StoreError, ValueError):
                at, is_open = map(int, (await facts.fact(self.db, f"alert.{cause}")).split())
                self._told[cause] = _Told(at, bool(is_open))
        return self._told.setdefault(cause, _Told())

    async def _note_told(self, cause: Cause, told: _Told) -> None:
        self._told[cause] = told
        with suppress(StoreError):
            await facts.set_fact(self.db, f"alert.{cause}", f"{told.at} {told.is_open:d}")

    async def _owners_words(self) -> Words:
        """Return the language of the table that the owner last sat at, or English. Discord does not tell their own."""
        with suppress(StoreError):
            if place := await people.last_table(self.db, access.owner_id(self.client)):
                return self.delivery.styles.of_server(*place).words
        return ENGLISH

    async def _send(self, text: str, nonce: int) -> bool:
        """Send a DM, and return whether Discord took it. A failure that may pass is raised, to be tried again."""
        try:
            async with self.delivery.budget.request(Priority.BACKGROUND):
                channel = await self.client.create_dm(discord.Object(access.owner_id(self.client)))
            async with self.delivery.budget.request(Priority.BACKGROUND):
                await channel.send(text, nonce=nonce, suppress_embeds=True)
        except discord.HTTPException as error:
            if failure_kind(error) in TRANSIENT_FAILURES:
                raise
            if not self._refusal_logged:
                self._refusal_logged = True
                log.warning(
                    "Discord refused a DM to the application's owner (code %s). To get alerts, they must share a server"
                    " with the bot and allow DMs from it. To do without, set ALERT_OWNER=no.",
                    error.code,
                )
            return False
        return True

"""Deletes public messages that have served their purpose, such as an alert's ping or a reminder."""

from bot.delivery.part import Common, Part
from bot.delivery.table_sync import TableSync
from bot.matches.model.values import Place
from bot.store import expiring_messages as store


class ExpiringMessages(Part):
    """Deletes each listed message when it is due. The list is stored, so a restart or an outage only delays that."""

    def __init__(self, common: Common, table_sync: TableSync) -> None:
        super().__init__(common)
        self._table_sync = table_sync
        self._deleting = common.scheduler.job("Deleting expired messages", self._delete_those_due)

    async def add(self, place: Place, message_id: int, subject: str = "", delete_at: float = 0) -> None:
        """Have a message deleted at that time, by default at once, or else when its `subject` ends."""
        await store.add(self._db, place.guild_id, place.channel_id, message_id, subject, delete_at)
        self.catch_up()

    def catch_up(self) -> None:
        """Start deleting what is due. Call this after a transaction that has listed a message or ended a subject."""
        self._deleting.start()

    async def _delete_those_due(self) -> None:
        while row := await store.next_due(self._db):
            if (wait := row["delete_at"] - self._clock.wall()) > 1:
                self._deleting.start(after=wait)
                break
            await self._table_sync.delete(Place(row["guild_id"], row["channel_id"]), row["message_id"])
            await store.forget(self._db, row["message_id"])

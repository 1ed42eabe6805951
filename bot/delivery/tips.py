"""Chooses the one tip that a table shows: at most one a turn, and each only once to a person."""

from dataclasses import dataclass

from cachetools import LRUCache

from bot.matches.model.scene import Scene
from bot.runtime.scheduler import Scheduler
from bot.runtime.time import MINUTE
from bot.store import people
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.ui.table import story


@dataclass(slots=True)
class _TipHistory:
    """The tips that one person has seen."""

    seen: set[str]
    tip: str | None = None
    """The latest tip. It stays up throughout `turn`, while it suits the position."""
    turn: tuple[str, int] | None = None


class Tips:
    """Tracks who has seen which tip: recent players in memory, and everyone in the database."""

    def __init__(self, db: Database, scheduler: Scheduler) -> None:
        self._db = db
        self._saving = scheduler.job("Saving the tips that were shown", self.save)
        self._histories: LRUCache[int, _TipHistory] = LRUCache(2000)
        self._unsaved: set[tuple[int, int, str]] = set()
        """The user, server and key of each tip that was shown but is not yet stored."""

    async def choose(self, scene: Scene) -> str | None:
        """Return a tip for the player who is choosing a move, if the position calls for one that they have not seen."""
        match = scene.match
        seat = match.seats[scene.view.turn]
        user_id = seat.user_id
        if not scene.is_choosing or match.is_guided or user_id is None:
            return None
        history = self._histories.get(user_id)
        if history is None:
            try:
                seen = await people.tips_seen_by(self._db, user_id) if seat.tips is None else set(seat.tips.split())
            except StoreError:
                return None
            history = self._histories.get(user_id) or _TipHistory(seen)
        self._histories[user_id] = history
        turn = (match.id, match.turn_began)
        if history.turn == turn:
            return history.tip if history.tip in story.tips(scene) else None
        tip = next((key for key in story.tips(scene) if key not in history.seen), None)
        if tip:
            history.seen.add(tip)
            history.tip = tip
            history.turn = turn
            self._unsaved.add((user_id, match.place.guild_id, tip))
            self._saving.start(after=MINUTE)
        return tip

    async def save(self) -> None:
        """Store the tips that have been shown. A job runs this, so that no reply waits for it."""
        if batch := set(self._unsaved):
            await people.note_tips(self._db, list(batch))
            self._unsaved -= batch

    def forget(self, user_id: int) -> None:
        self._histories.pop(user_id, None)

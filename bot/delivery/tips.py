"""Chooses the one tip that a table shows: at most one a turn, and each only once to a person."""

from dataclasses import dataclass

from cachetools import LRUCache

from bot.matches.model.scene import Scene
from bot.runtime.time import NEVER
from bot.store import people
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.ui.table import story


@dataclass(slots=True)
class _Learner:
    """What one person has been told."""

    seen: set[str]
    tip: str | None = None
    """The latest tip, which stays up for the turn below while it suits the position."""
    turn: tuple[str, int] | None = None


class Tips:
    """It remembers recent players, and the database remembers everyone."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._learners: LRUCache[int, _Learner] = LRUCache(2000)
        self.unsaved: set[tuple[int, int, str]] = set()
        """Tips that have been shown: to which user, on which server. `save` writes them down."""

    async def choose(self, scene: Scene) -> str | None:
        """A tip for the player who is choosing a move, if the position calls for one that they have not seen."""
        match = scene.match
        seat = match.seats[scene.view.turn]
        user_id = seat.user_id
        if not scene.is_choosing or match.is_guided or user_id is None:
            return None
        learner = self._learners.get(user_id)
        if learner is None:
            try:
                seen = await people.tips_seen_by(self._db, user_id) if seat.tips is None else set(seat.tips.split())
            except StoreError:
                return None
            learner = self._learners.get(user_id) or _Learner(seen)
        self._learners[user_id] = learner
        turn = (match.id, match.turn_began)
        if learner.turn == turn:
            return learner.tip if learner.tip in story.tips(scene) else None
        tip = next((key for key in story.tips(scene) if key not in learner.seen), None)
        if tip:
            learner.seen.add(tip)
            learner.tip = tip
            learner.turn = turn
            self.unsaved.add((user_id, match.place.guild_id, tip))
        return tip

    async def save(self) -> float:
        """A chore, so that no reply waits for it."""
        if batch := set(self.unsaved):
            await people.note_tips(self._db, list(batch))
            self.unsaved -= batch
        return NEVER

    def forget(self, user_id: int) -> None:
        self._learners.pop(user_id, None)

"""What each person has chosen. It is kept in memory too, so that a click reads nothing more."""

from contextlib import suppress

from bot.features.personal import store
from bot.features.personal.buttons import Pings
from bot.matches.model.seat import Person
from bot.store.database import Database
from bot.ui.options import BoardStyle


class Choices:
    """Each choice is stored before it is used."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.styles: dict[int, BoardStyle] = {}
        self.pings: dict[int | None, Pings] = {}
        """By user. Whoever is not here is pinged at the table."""

    async def load(self) -> None:
        """A damaged value counts as the default."""
        for user_id, style, pings in await store.all_settings(self._db):
            with suppress(ValueError):
                self.styles[user_id] = BoardStyle(style)
            with suppress(ValueError):
                self.pings[user_id] = Pings(pings)

    def wants_dms(self, user_id: int | None) -> bool:
        return self.pings.get(user_id) == Pings.BY_DM

    async def choose_style(self, person: Person, style: BoardStyle | None) -> None:
        await store.choose(self._db, person, "style", style)
        if style:
            self.styles[person.user_id] = style
        else:
            self.styles.pop(person.user_id, None)

    async def choose_pings(self, person: Person, pings: Pings) -> None:
        """Stop DMs, tapped after an erasure, stores nothing."""
        if pings != self.pings.get(person.user_id, Pings.HERE):
            await store.choose(self._db, person, "pings", pings)
            self.pings[person.user_id] = pings

    async def forget(self, user_id: int) -> None:
        await store.forget(self._db, user_id)
        self.styles.pop(user_id, None)
        self.pings.pop(user_id, None)

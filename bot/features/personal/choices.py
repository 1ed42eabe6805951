"""Each person's chosen board style and pings."""

from contextlib import suppress

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.personal import store
from bot.features.personal.buttons import Pings
from bot.matches.model.values import Person
from bot.services import Services
from bot.ui.options import BoardStyle


class Choices(Cog, Feature):
    """Stores people's settings, and keeps them in memory too, so that a click needs no query for them."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.styles: dict[int, BoardStyle] = {}
        self.pings: dict[int | None, Pings] = {}
        """How each user is pinged. Whoever is not here is pinged at the table."""

    async def cog_load(self) -> None:
        """Read everyone's settings. A damaged value counts as the default."""
        for user_id, style, pings in await store.all_settings(self.db):
            with suppress(ValueError):
                self.styles[user_id] = BoardStyle(style)
            with suppress(ValueError):
                self.pings[user_id] = Pings(pings)

    def board_style(self, user_id: int) -> BoardStyle | None:
        return self.styles.get(user_id)

    def wants_dms(self, user_id: int | None) -> bool:
        return self.pings.get(user_id) == Pings.BY_DM

    async def choose_style(self, person: Person, style: BoardStyle | None) -> None:
        await store.choose(self.db, person, "style", style)
        if style:
            self.styles[person.user_id] = style
        else:
            self.styles.pop(person.user_id, None)

    async def choose_pings(self, person: Person, pings: Pings) -> None:
        """Store the choice if it is a change, so that a tap on Stop DMs after an erasure stores nothing."""
        if pings != self.pings.get(person.user_id, Pings.HERE):
            await store.choose(self.db, person, "pings", pings)
            self.pings[person.user_id] = pings

    async def remove_person(self, user_id: int, guild_id: int | None) -> None:
        if guild_id is None:
            await store.forget(self.db, user_id)
            self.styles.pop(user_id, None)
            self.pings.pop(user_id, None)

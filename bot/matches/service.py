"""Everything that a person can do to a match. Each method returns the match as saved, or raises a Refusal."""

from collections.abc import Callable, Sequence
from random import Random

from bot.matches import endings, limits, lobby, offers, turns
from bot.matches.archive import Archive
from bot.matches.errors import Refusal
from bot.matches.lobby import Place, Request
from bot.matches.match import Match, Person
from bot.matches.turns import Moment
from bot.store import matches as store
from bot.store.database import Database


class Matches(Archive):
    def __init__(self, db: Database, clock: Callable[[], float], rng: Random, pause: float = 0) -> None:
        super().__init__(db)
        self.clock = clock
        self.rng = rng
        self._pause = pause
        self._starts = limits.Starts()

    def moment(self) -> Moment:
        return Moment(self.clock(), self.rng, self._pause)

    async def _require_room(self, user_id: int) -> None:
        if await store.count_of_person(self.db, user_id) >= limits.MATCHES_PER_PERSON:
            raise Refusal("too_many_matches", most=limits.MATCHES_PER_PERSON)

    async def prepare(self, place: Place, opener: Person, request: Request) -> Match:
        """The match that `open` would add, so that a bad request is refused before a thread is made for it."""
        self._starts.require_room(opener.user_id, self.clock())
        await self._require_room(opener.user_id)
        return lobby.create(place, opener, request, self.moment())

    async def open(self, place: Place, opener: Person, request: Request) -> Match:
        async with self.locked(f"person {opener.user_id}"):
            match = await self.prepare(place, opener, request)
            await self.add(match)
            self._starts.count(opener.user_id, self.clock())
        return match

    async def join(self, match_id: str, person: Person) -> Match:
        await self._require_room(person.user_id)
        async with self.changing(match_id) as match:
            lobby.join(match, person, self.moment())
        return match

    async def leave_lobby(self, match_id: str, user_id: int, how: str = "leave") -> Match:
        async with self.changing(match_id) as match:
            lobby.leave(match, user_id, self.moment(), how)
        return match

    async def add_computer(self, match_id: str, user_id: int) -> Match:
        async with self.changing(match_id) as match:
            lobby.add_computer(match, user_id, self.moment())
        return match

    async def set_computer(self, match_id: str, user_id: int, seat: int, level: str | None) -> Match:
        async with self.changing(match_id) as match:
            lobby.set_computer(match, user_id, seat, level)
        return match

    async def start(self, match_id: str, user_id: int) -> Match:
        async with self.changing(match_id) as match:
            lobby.start(match, user_id, self.moment())
        return match

    async def play(self, match_id: str, user_id: int, moves: Sequence[str], revision: int | None) -> tuple[Match, int]:
        """Also returns how many of `moves` were played."""
        async with self.changing(match_id) as match:
            turns.require_turn(match, user_id, revision)
            played = turns.play(match, moves, self.moment())
        return match, played

    async def play_for_computer(self, match_id: str, move: str, revision: int) -> Match:
        async with self.changing(match_id) as match:
            turns.require_current(match, revision)
            turns.play(match, [move], self.moment())
        return match

    async def undo(self, match_id: str, user_id: int, revision: int) -> Match:
        async with self.changing(match_id) as match:
            offers.undo(match, user_id, revision, await self.whole(match), self.moment())
        return match

    async def offer(self, match_id: str, user_id: int, kind: str, revision: int) -> Match:
        async with self.changing(match_id) as match:
            offers.make(match, user_id, kind, revision, await self.whole(match), self.moment())
        return match

    async def answer(self, match_id: str, user_id: int, offer: str, agree: bool) -> Match:
        async with self.changing(match_id) as match:
            offers.answer(match, user_id, offer, agree, await self.whole(match), self.moment())
        return match

    async def claim(self, match_id: str, user_id: int, revision: int) -> Match:
        async with self.changing(match_id) as match:
            turns.claim(match, user_id, revision, self.moment())
        return match

    async def resign(self, match_id: str, user_id: int) -> Match:
        async with self.changing(match_id) as match:
            if match.playing:
                turns.leave(match, match.require_seat(user_id), "resigned", self.moment())
            else:
                lobby.leave(match, user_id, self.moment())
        return match

    async def close(self, match_id: str, ending: str) -> Match:
        """End a match unrated: `ending` is stopped, gone or, only while it is overdue, replaced."""
        async with self.changing(match_id) as match:
            if not match.live:
                raise Refusal("over")
            if ending == "replaced" and not match.overdue:
                raise Refusal("resumed")
            endings.close(match, ending, self.clock())
        return match

    async def abandon(self, match_id: str) -> None:
        """Free the channel of a match that is Unreadable."""
        await store.abandon(self.db, match_id, self.clock())

    async def rematch(self, match_id: str, person: Person) -> tuple[Match, Match | None]:
        """Also returns the next match, if this was the last tap that it needed."""
        await self._require_room(person.user_id)
        async with self.locked(match_id):
            match = await self.get(match_id)
            seats = match.seats
            sequel = lobby.ask_rematch(match, person, self.moment())
            match.version += 1
            await self.save(match, match.status, seats, sequel)
        return match, sequel

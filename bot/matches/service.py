"""Everything that a person can do to a match. An action returns the match as saved, or raises a Refusal."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from bot.feature import Feature
from bot.matches import limits
from bot.matches.actions import endings, lobby, moderation, offers, stalled, turns
from bot.matches.actions.lobby import Request
from bot.matches.actions.offers import OfferId
from bot.matches.actions.turns import ActionContext
from bot.matches.model.errors import AskAgain
from bot.matches.model.kinds import Ending, Exit, Notice, Offer, Pace, Replacing, Stakes
from bot.matches.model.match import Match
from bot.matches.model.values import Person, Place, PlaceKind
from bot.matches.repository import MatchRepository
from bot.matches.results import counting
from bot.runtime.limiter import Limiter
from bot.runtime.refusal import Refusal
from bot.store import matches as store, moderation as moderation_store, people, threads
from bot.store.database import Database
from rules_engine.ai import Level


class Matches(MatchRepository):
    """The match repository, with a method for each action. The rules of each are in `actions/`."""

    def __init__(
        self,
        db: Database,
        clock: Callable[[], float],
        rng: Random,
        computer_pause: float = 0,
        limiter: Limiter | None = None,
        features: Sequence[Feature] = (),
    ) -> None:
        super().__init__(db, clock, features)
        self.rng = rng
        self.computer_pause = computer_pause
        self.limiter = limiter or Limiter(clock)

    def context(self) -> ActionContext:
        return ActionContext(self.clock(), self.rng, self.computer_pause)

    # Getting a game

    async def require_room(self, user_id: int) -> None:
        """Refuse someone who has too many matches. `admission` checks again as the seat is written, to stop races."""
        if await store.count_of_person(self.db, user_id) >= limits.MATCHES_PER_PERSON:
            raise Refusal("too_many_matches", most=limits.MATCHES_PER_PERSON)

    async def _may_ping(self, opener: Person, opponent: Person) -> bool:
        """Return whether a challenge may ping: not soon after a decline, nor after several that went unanswered."""
        now = self.clock()
        since = now - limits.NO_PING_AFTER_DECLINE_SECONDS
        if await people.declined_between(self.db, opener.user_id, opponent.user_id, since, now):
            return False
        return self.limiter.allows(limits.UNANSWERED_PINGS, (opener.user_id, opponent.user_id))

    async def prepare(self, place: Place, opener: Person, request: Request) -> Match:
        """Build the match that `open` would add, so that a bad request is refused before room is made for it."""
        self.limiter.require(limits.STARTS, opener.user_id)
        await self.require_room(opener.user_id)
        await moderation.require_not_barred(self.db, place.guild_id, opener.user_id)
        if request.opponent:
            await moderation.require_may_challenge(self.db, place.guild_id, opener.user_id, request.opponent.user_id)
        ping = request.opponent is not None and await self._may_ping(opener, request.opponent)
        return lobby.create(place, opener, request, self.context(), ping)

    async def open(self, place: Place, opener: Person, request: Request) -> Match:
        async with self.locked(f"person {opener.user_id}"):
            match = await self.prepare(place, opener, request)
            with self.limiter.attempt(limits.STARTS, opener.user_id):
                await self.add(match)
            for seat in match.pinged_seats:
                self.limiter.take(limits.UNANSWERED_PINGS, (opener.user_id, seat.user_id))
        return match

    async def join(self, match_id: str, person: Person) -> Match:
        await self.require_room(person.user_id)
        async with self.changing(match_id) as match:
            if lobby.may_join(match, person.user_id):
                await moderation.require_welcome(self.db, match, person.user_id)
            opener_id = match.seats[lobby.OPENER].user_id
            ping = self.limiter.allows(limits.JOIN_PINGS, (match_id, person.user_id))
            if lobby.is_challenge(match):
                await self.make_daily_if_busy(match, [*match.user_ids, person.user_id])
            lobby.join(match, person, self.context(), ping)
        self.limiter.take(limits.JOIN_PINGS, (match_id, person.user_id))
        self.limiter.forget(limits.UNANSWERED_PINGS, (opener_id, person.user_id))
        return match

    async def make_daily_if_busy(self, match: Match, user_ids: Sequence[int]) -> None:
        """Settle on daily for a match of any pace that is about to begin, if a player is in a fast or live game."""
        if match.clock.pace == Pace.ANY and len(user_ids) > 1 and await store.in_quick_games(self.db, user_ids):
            match.set_pace(Pace.DAILY)

    async def leave_lobby(self, match_id: str, user_id: int, how: Exit = Exit.LEAVE) -> Match:
        async with self.changing(match_id) as match:
            await self._leave_lobby(match, user_id, how)
        return match

    async def _leave_lobby(self, match: Match, user_id: int, how: Exit) -> None:
        """Take a person out of a lobby. Giving up a reserved seat counts as declining, whatever the button says."""
        was_invited = any(seat.invited and seat.user_id == user_id for seat in match.seats)
        opener_id = match.seats[lobby.OPENER].user_id
        lobby.leave(match, user_id, self.context(), how)
        if was_invited and opener_id:
            await people.note_decline(self.db, match.place.guild_id, opener_id, user_id, self.clock())

    async def remove_from_lobby(self, match_id: str, user_id: int, seat: int, line_up: int) -> Match:
        async with self.changing(match_id) as match:
            removed_id = lobby.remove(match, user_id, seat, line_up)
            match.save_with(partial(moderation_store.note_removal, match.place.guild_id, removed_id))
        return match

    async def keep_apart(self, match_id: str, blocker_id: int, blocked_id: int) -> Match:
        """Separate two people in a challenge or a lobby. The blocker leaves, unless it is their own lobby."""
        async with self.changing(match_id) as match:
            is_own_lobby = match.seat_of(blocker_id) == lobby.OPENER and not lobby.is_challenge(match)
            lobby.leave(match, blocked_id if is_own_lobby else blocker_id, self.context())
        return match

    async def drop_absent(self, match_id: str, user_ids: Sequence[int]) -> Match:
        async with self.changing(match_id) as match:
            for user_id in user_ids:
                lobby.drop_absent(match, user_id, self.context())
        return match

    async def add_computer(self, match_id: str, user_id: int, line_up: int | None = None) -> Match:
        """Seat a computer. Here and below, `line_up` is the `lobby.line_up` that the opener's button was drawn for."""
        async with self.changing(match_id) as match:
            lobby.add_computer(match, user_id, self.context(), line_up)
        return match

    async def set_computer(
        self, match_id: str, user_id: int, seat: int, level: Level | None, line_up: int | None
    ) -> Match:
        async with self.changing(match_id) as match:
            lobby.set_computer(match, user_id, seat, level, line_up)
        return match

    async def start(self, match_id: str, user_id: int, line_up: int | None = None) -> Match:
        async with self.changing(match_id) as match:
            await self.make_daily_if_busy(match, lobby.waiting(match))
            lobby.start(match, user_id, self.context(), line_up)
        return match

    async def rematch(self, match_id: str, person: Person, in_thread: bool = False) -> tuple[Match, Match | None]:
        """Request a rematch. Return the match, and its rematch if everyone has now asked for one.

        Raise Busy if the channel is taken, unless the rematch is to be `in_thread`.
        """
        await self.require_room(person.user_id)
        with self.limiter.attempt(limits.STARTS, person.user_id):
            async with self.changing(match_id) as match:
                lobby.ask_rematch(match, person, self.context(), in_thread)
                await moderation.require_welcome(self.db, match, person.user_id)
        return match, match.change.rematch

    async def withdraw_rematch(self, match_id: str, user_id: int) -> Match:
        async with self.changing(match_id) as match:
            lobby.withdraw_rematch(match, user_id)
        return match

    # Playing

    async def play(self, match_id: str, user_id: int, moves: Sequence[str], revision: int | None) -> tuple[Match, int]:
        """Play a person's moves. Return the match, and how many of `moves` were played."""
        async with self.changing(match_id) as match:
            turns.require_turn(match, user_id, revision)
            played = turns.play(match, moves, self.context())
        return match, played

    async def play_for_computer(self, match_id: str, move: str, revision: int) -> Match:
        async with self.changing(match_id) as match:
            turns.require_current(match, revision)
            turns.play(match, [move], self.context())
        return match

    async def undo(self, match_id: str, user_id: int, revision: int) -> Match:
        async with self.changing(match_id) as match:
            offers.undo(match, user_id, revision, await self.full_history(match), self.context())
        return match

    async def offer(self, match_id: str, user_id: int, kind: Offer, revision: int) -> Match:
        async with self.changing(match_id) as match:
            history = await self.full_history(match) if kind == Offer.TAKEBACK else None
            offers.make(match, user_id, kind, revision, history, self.context())
            if match.proposal.offer:  # It pings nobody who has blocked its maker.
                to_ping = []
                for seat in match.awaited_votes:
                    if not await moderation_store.is_blocked(self.db, user_id, by=[match.seats[seat].user_id or 0]):
                        to_ping.append(seat)
                match.notify(Notice(kind), to_ping)
        return match

    async def answer(self, match_id: str, user_id: int, offer: OfferId, agree: bool) -> Match:
        """Accept, decline or withdraw an offer."""
        async with self.changing(match_id) as match:
            offers.answer(match, user_id, offer, agree, await self.history_if_intact(match), self.context())
        return match

    async def note_aid(self, match_id: str) -> None:
        """Record that the player has had a hint."""
        async with self.changing(match_id) as match:
            match.aided = True
            match.skip_redraw()

    async def note_presence(self, match_id: str, user_id: int) -> Match:
        """Record that a player of an organised game is at its table, though it is not their turn."""
        async with self.changing(match_id) as match:
            seat = match.require_seat(user_id)
            match.require_playing()
            if seat == match.turn:
                raise Refusal("move_first")
            match.change_seat(seat, present=True)
        return match

    async def give_time_back(self, match_id: str, since: float) -> None:
        """Give a turn its whole time again, because the table could not be shown from `since` until now.

        A clock that was fast or paused has lost no time, and gets none.
        """
        async with self.changing(match_id) as match:
            ran = not match.clock.banks and match.clock.paused_at is None
            if match.live and ran and match.clock.due is not None and match.clock.due >= since:
                match.postpone(self.clock())
            else:
                match.skip_redraw()

    # Ending

    async def claim(self, match_id: str, user_id: int, revision: int) -> Match:
        async with self.changing(match_id) as match:
            turns.claim(match, user_id, revision, self.context())
        return match

    async def stakes(self, match: Match, user_id: int) -> Stakes:
        """Return what it would mean for this person to resign now."""
        seat = match.require_seat(user_id)
        if not match.live:
            raise Refusal("over")
        return counting.stakes(match, seat, await self.history_if_intact(match))

    async def resign(
        self, match_id: str, user_id: int, agreed: Sequence[Stakes] = tuple(Stakes), is_away: bool = False
    ) -> Match:
        """Leave a game or a lobby. Raise AskAgain if the stakes are not among those that the person has `agreed` to.

        If the person `is_away` from the table, the others do not expect it, and are pinged with the result at any pace.
        """
        async with self.changing(match_id) as match:
            stakes = await self.stakes(match, user_id)
            if stakes not in agreed:
                raise AskAgain(match, stakes)
            if match.playing:
                turns.leave(match, match.require_seat(user_id), Ending.RESIGNED, self.context())
            else:
                await self._leave_lobby(match, user_id, Exit.LEAVE)
            if is_away and match.finished:
                endings.ping_result(match)
        return match

    async def stakes_in_stopping(self, match: Match, user_id: int) -> Stakes | None:
        """Return the loss that this person would escape if the match were stopped, if there is one."""
        seat = match.original_seat_of(user_id)
        if seat is None:
            return None
        return counting.stakes_in_stopping(match, seat, await self.history_if_intact(match))

    async def replacing(self, match: Match, user_id: int) -> Replacing | None:
        """Return what it would mean for this person to replace the match now, or None if they may not."""
        history = await self.history_if_intact(match) if match.clock.overdue else None
        return stalled.replacing(match, user_id, self.clock(), history)

    async def close(
        self, match_id: str, ending: Ending, user_id: int | None = None, revision: int | None = None
    ) -> Match:
        """End a match from outside: `ending` is stopped, replaced or gone. Only a replaced one can get a result.

        `user_id` is whoever asks for it, and `revision` the one at which they were told what replacing would mean.
        Raise AskAgain if it is their own game and counts, since they can only resign that.
        """
        async with self.changing(match_id) as match:
            if not match.live:
                raise Refusal("over")
            if revision not in (None, match.revision):
                raise Refusal("resumed")
            if ending == Ending.REPLACED:
                stalled.replace(match, user_id, self.clock(), await self.history_if_intact(match))
            elif user_id and match.place.kind == PlaceKind.GUEST and not stalled.may_end(match, user_id):
                raise Refusal("not_yours_to_end")
            elif user_id and (stakes := await self.stakes_in_stopping(match, user_id)):
                raise Refusal("own_game") if match.seat_of(user_id) is None else AskAgain(match, stakes)
            else:
                match.close(ending, self.clock())
        return match

    async def lose_channel(self, match_id: str, channel_id: int) -> Match:
        """Close a match whose channel was deleted or, if that was a thread of the bot's, have it wait for another."""
        parent_id = await threads.parent_of(self.db, channel_id)
        async with self.changing(match_id) as match:
            if not match.live:
                raise Refusal("over")
            if match.place.channel_id != channel_id:  # It has moved already.
                match.skip_redraw()
            elif parent_id:
                match.wait_for_thread(parent_id, self.clock())
            else:
                match.close(Ending.GONE, self.clock())
        return match

    async def abandon(self, match_id: str) -> None:
        """Close a match whose row is unreadable, to free its channel."""
        await store.abandon(self.db, match_id, self.clock())

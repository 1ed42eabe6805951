"""Seating people whom a feature has brought together. Each `extra_write` shares the match's transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.matches import limits
from bot.matches.actions import lobby
from bot.matches.actions.lobby import Request
from bot.matches.model.clock import STILL_HERE_SECONDS
from bot.matches.model.kinds import Notice, Pace
from bot.matches.model.match import ExtraWrite, Match
from bot.matches.model.values import Person, Place, Terms, ThreadWait
from bot.matches.service import Matches
from bot.runtime.refusal import Refusal


class Seeker(NamedTuple):
    """A person to be seated, and the pace that they asked for."""

    person: Person
    pace: Pace


async def in_new_thread(
    matches: Matches, place: Place, pair: Sequence[Seeker], request: Request, extra_write: ExtraWrite
) -> Match:
    """Seat two people in a new match, and request a thread for it in `place`.

    A game for two begins at once. A game for more gets a lobby, which starts by itself.
    """
    first, second = pair
    match = lobby.create(place._replace(thread_wait=ThreadWait.ASKED), first.person, request, matches.context())
    match.found = True
    lobby.join(match, second.person, matches.context())
    for seeker in pair:
        _note_choice(match, seeker, matches.clock())
    match.save_with(extra_write)
    await matches.add(match)
    return match


async def in_lobby(matches: Matches, match_id: str, seeker: Seeker, line_up: int, extra_write: ExtraWrite) -> Match:
    """Seat a person in an open challenge or lobby, if it still has that `line_up`. Someone's own lobby stays theirs."""
    async with matches.changing(match_id) as match:
        if lobby.line_up(match) != line_up:
            raise Refusal("moved_on")
        should_ping_all = match.clock.cutoff is None or match.posted.lacks(match.ping)
        if match.clock.pace == Pace.ANY:
            match.set_pace(seeker.pace)
        if lobby.is_challenge(match):
            match.found = True
            await matches.make_daily_if_busy(match, [*match.user_ids, seeker.person.user_id])
        should_ping_opener = matches.limiter.take(limits.JOIN_PINGS, (match_id, seeker.person.user_id))
        lobby.join(match, seeker.person, matches.context(), should_ping_opener)
        _note_choice(match, seeker, matches.clock())
        if match.playing:
            match.notify(Notice.START, match.people)
        elif match.found:
            match.notify(Notice.GATHERING, match.people if should_ping_all else match.people[-1:])
        match.save_with(extra_write)
    return match


def _note_choice(match: Match, seeker: Seeker, now: float) -> None:
    live_until = now + STILL_HERE_SECONDS if seeker.pace == Pace.ANY else None
    match.change_seat(match.require_seat(seeker.person.user_id), live_until=live_until)


async def in_organised_game(
    matches: Matches, place: Place, people: Sequence[Person], request: Request, terms: Terms, extra_write: ExtraWrite
) -> Match:
    """Begin an event's game, with the first of `people` to move. Raise Busy if it needs a channel that is taken.

    At a pace of days, the clock is held until the feature has pinged the players and restarts it.
    """
    match = lobby.create_organised(place, people, request, terms, matches.context())
    if not match.clock.is_quick:
        match.hold_clock()
    match.save_with(extra_write)
    await matches.add(match)
    return match

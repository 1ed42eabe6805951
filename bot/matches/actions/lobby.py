"""Creating, filling and starting a match, and its rematch. A challenge is a lobby for two that starts when full."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.matches.actions import turns
from bot.matches.actions.turns import ActionContext
from bot.matches.model.clock import STILL_HERE_SECONDS, Clock
from bot.matches.model.errors import Stale
from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Ending, Exit, Notice, Pace, Status
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import Player, public
from bot.matches.model.values import PRIVATE_PLACE, Person, Place, Seat, Terms, ThreadWait
from bot.runtime.refusal import Refusal
from rules_engine import State
from rules_engine.ai import LEVELS, Level

OPENER = 0
"""The opener's seat, until the game begins."""
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Request(NamedTuple):
    """The game that someone asks for, with its opponent and options."""

    game: str
    opponent: Person | None = None
    computer: Level | None = None
    pace: Pace = Pace.LIVE
    option: bool = False


class SetUp(NamedTuple):
    """The private board that someone asks for, other than a whole game against the computer."""

    game: str | None
    position: State | None
    computer: Level | None
    """The level that plays the other seats. With None, the person plays them too."""
    seat: int | None


def is_challenge(match: MatchFacts) -> bool:
    return max(match.rules.seats) == 2


def has_room(match: MatchFacts) -> bool:
    return len(match.seats) < max(match.rules.seats)


def may_join(match: MatchFacts, user_id: int) -> bool:
    if match.status != Status.OPEN:
        return False
    seat = match.seat_of(user_id)
    return has_room(match) if seat is None else match.seats[seat].invited


def could_be_live(match: MatchFacts, now: float, tapping: int | None = None) -> bool:
    """Return whether all who wait in a lobby of any pace have tapped lately, or are `tapping` now."""
    return all(now <= seat.live_until for seat in match.seats if seat.live_until and seat.user_id != tapping)


def line_up(match: MatchFacts) -> int:
    """Return a checksum of the seats. The opener's buttons carry it, so that an outdated one is refused."""
    seats = [(seat.user_id, str(seat.computer), bool(seat.invited)) for seat in match.seats]
    return zlib.crc32(repr(seats).encode()) % 1_000_000


def _new(
    place: Place, request: Request, seats: Sequence[Seat], context: ActionContext, purpose: str | None = None
) -> Match:
    return Match(
        id="".join(context.rng.choices(_ID_LETTERS, k=10)),
        game=request.game,
        option=request.option,
        created_at=context.now,
        place=place,
        seats=tuple(seats),
        clock=Clock(request.pace, context.now, paused_at=context.now if place.thread_wait else None),
        purpose=purpose,
    )


def create(place: Place, opener: Person, request: Request, context: ActionContext, ping: bool = True) -> Match:
    """Create a challenge or a lobby, or begin a game against a computer. `ping` is whether to ping the opponent."""
    if request.pace == Pace.FAST and not place.bot_can_post:
        raise Refusal("no_fast")
    live_until = context.now + STILL_HERE_SECONDS if request.pace == Pace.ANY else None
    seats = [Seat(opener.user_id, opener.name, live_until=live_until)]
    if request.opponent:
        if request.opponent.user_id == opener.user_id:
            raise Refusal("challenge_self")
        seats.append(Seat(request.opponent.user_id, request.opponent.name, invited=True))
    if request.computer:
        seats.append(Seat(computer=request.computer))
    match = _new(place, request, seats, context)
    if len(seats) > max(match.rules.seats):
        raise Refusal("opponent_and_computer")
    if request.computer and not request.opponent:
        _shuffle_and_begin(match, opener.user_id, context)
        return match
    match.restart_clock(context.now)
    if ping:
        match.notify(Notice.CHALLENGE, [number for number, seat in enumerate(seats) if seat.invited])
    return match


def create_private(
    person: Person,
    game: str,
    purpose: str,
    level: Level,
    context: ActionContext,
    start: Progress | None,
    seat: int | None,
) -> Match:
    """Create and begin a private match against computers. The moves of a set `start` become its first.

    Unless the person's `seat` is given, it is the one that is to move in `start` or, in a new game, either.
    """
    player = Seat(person.user_id, person.name)
    computer = Seat(computer=level)
    match = _new(PRIVATE_PLACE, Request(game, pace=Pace.SLOW), [player, computer], context, purpose)
    count = start.state.seats if start else len(match.seats)
    if seat is None and start:
        seat = start.state.turn
    if seat is not None and seat >= count:
        raise Refusal("no_such_side", count=count)
    seats = [player if number == seat else computer for number in range(count)]
    if start:
        match.begin(seats, start.anchor, start.memory)
        turns.play_exactly(match, start.moves, context)
    elif seat is None:
        _shuffle_and_begin(match, person.user_id, context)
    else:
        _begin(match, seats, person.user_id, context)
    return match


def create_organised(
    place: Place, people: Sequence[Person], request: Request, terms: Terms, context: ActionContext
) -> Match:
    """Create and begin an event's game, with the first of `people` to move."""
    seats = [Seat(person.user_id, person.name) for person in people]
    match = _new(place, request, seats, context)
    match.set_terms(terms)
    _begin(match, seats, None, context)
    return match


def _require_open(match: Match) -> None:
    if match.status != Status.OPEN:
        raise Refusal("started" if match.live else "over")


def _require_opener(match: Match, user_id: int, seen_line_up: int | None = None) -> None:
    """Refuse anyone but the lobby's opener, and a button that was drawn for another line-up."""
    _require_open(match)
    if match.seats[OPENER].user_id != user_id:
        raise Refusal("not_opener", player=Player(public(match), OPENER))
    if seen_line_up not in (None, line_up(match)):
        raise Stale(match)


def join(match: Match, person: Person, context: ActionContext, ping: bool = True) -> None:
    """Seat a person, and begin a challenge or a found lobby that is now full. `ping` is whether to ping the opener."""
    _require_open(match)
    seat = match.seat_of(person.user_id)
    live_until = context.now + STILL_HERE_SECONDS if match.has_open_pace else None
    if seat is None and has_room(match):
        match.add_seat(Seat(person.user_id, person.name, live_until=live_until))
    elif seat is None:
        raise Refusal("not_challenged" if is_challenge(match) else "full", player=Player(public(match), 1))
    elif match.seats[seat].invited:
        match.stop_pinging(seat)
        match.change_seat(seat, invited=False, name=person.name, live_until=live_until)
    else:
        raise Refusal("own_challenge" if is_challenge(match) else "joined_already")
    if is_challenge(match) or (match.found and not has_room(match)):
        _shuffle_and_begin(match, person.user_id, context)
    elif match.found and match.clock.cutoff is None:
        match.restart_clock(context.now)
    elif match.found:
        match.clock = match.clock.after_arrival(context.now)
    elif ping:
        match.notify(Notice.JOINED, [OPENER])


def remove(match: Match, user_id: int, seat: int, seen_line_up: int) -> int:
    """Remove another person from the opener's lobby, and return that person's id."""
    _require_opener(match, user_id, seen_line_up)
    removed_id = match.seats[seat].user_id if OPENER < seat < len(match.seats) else None
    if removed_id is None or is_challenge(match):
        raise Refusal("moved_on")
    match.remove_seat(seat)
    return removed_id


def leave(match: Match, user_id: int, context: ActionContext, how: Exit = Exit.LEAVE) -> None:
    """Take a person out of a challenge or a lobby. A lobby that its opener leaves passes to the next person.

    Anyone with a seat may leave, but only the opener may cancel, and the opener may not decline.
    """
    _require_open(match)
    if how == Exit.CANCEL:
        _require_opener(match, user_id)
    seat = match.require_seat(user_id)
    if seat == OPENER and how == Exit.DECLINE:
        raise Refusal("own_challenge")
    others = [number for number in match.people if number != OPENER and not match.seats[number].invited]
    if seat == OPENER and others and how == Exit.LEAVE:
        match.replace_opener(others[0])
        match.restart_clock(context.now)
    elif seat == OPENER:
        match.close(Ending.CANCELLED, context.now)
    elif is_challenge(match):
        match.close(Ending.DECLINED, context.now)
    else:
        match.remove_seat(seat)


def drop_absent(match: Match, user_id: int, context: ActionContext) -> None:
    """Withdraw someone who has left the server from the lobby, or from the rematch that they asked for."""
    for number, seat in enumerate(match.seats):
        if seat.user_id == user_id and seat.wants_rematch:
            match.drop_rematch_request(number)
    if match.status != Status.OPEN or match.seat_of(user_id) is None:
        return
    if waiting(match) == [user_id]:
        match.close(Ending.OPENER_GONE, context.now)
    else:
        leave(match, user_id, context)


def waiting(match: MatchFacts) -> list[int]:
    """Return the users who have said that they will play: in a lobby, or in a finished match's rematch."""
    if match.status == Status.OPEN:
        return [seat.user_id for seat in match.seats if seat.user_id and not seat.invited]
    return [seat.user_id for seat in match.seats if seat.user_id and seat.wants_rematch and can_rematch(match)]


def add_computer(match: Match, user_id: int, context: ActionContext, seen_line_up: int | None) -> None:
    _require_opener(match, user_id, seen_line_up)
    if not has_room(match):
        raise Refusal("full")
    match.add_seat(Seat(computer=turns.DEFAULT_LEVEL))
    if is_challenge(match):
        _shuffle_and_begin(match, user_id, context)


def set_computer(match: Match, user_id: int, seat: int, level: Level | None, seen_line_up: int | None) -> None:
    """Change a computer's level or, with None, remove it."""
    _require_opener(match, user_id, seen_line_up)
    is_computer = seat < len(match.seats) and match.seats[seat].computer
    if not is_computer or level not in (None, *LEVELS):
        raise Refusal("moved_on")
    if level:
        match.change_seat(seat, computer=level)
    else:
        match.remove_seat(seat)


def start(match: Match, user_id: int, context: ActionContext, seen_line_up: int | None) -> None:
    """Begin the game with those who have joined. A seat that is still only reserved is dropped."""
    _require_opener(match, user_id, seen_line_up)
    if not has_enough_players(match):
        raise Refusal("too_few")
    _shuffle_and_begin(match, user_id, context)


def start_found_lobby(match: Match, context: ActionContext) -> None:
    """Begin a found lobby whose time is up. If too few people are left in it, it goes back to waiting."""
    if has_enough_players(match):
        _shuffle_and_begin(match, None, context)
    else:
        match.restart_clock(context.now)


def has_enough_players(match: MatchFacts) -> bool:
    return len(_taken_seats(match)) in match.rules.seats


def _taken_seats(match: MatchFacts) -> list[Seat]:
    return [seat for seat in match.seats if not seat.invited]


def _shuffle_and_begin(match: Match, user_id: int | None, context: ActionContext) -> None:
    if match.clock.pace == Pace.ANY:
        match.set_pace(Pace.LIVE if could_be_live(match, context.now, user_id) else Pace.DAILY)
    seats = _taken_seats(match)
    _begin(match, _with_computers_in_order(context.rng.sample(seats, len(seats)), seats), user_id, context)


def _with_computers_in_order(seats: Sequence[Seat], before: Sequence[Seat]) -> list[Seat]:
    """Return `seats` with the computers in the order that they had `before`, since that gives them their numbers."""
    levels = iter([seat.computer for seat in before if not seat.began_as_person])
    return [seat if seat.began_as_person else seat._replace(computer=next(levels)) for seat in seats]


def _begin(match: Match, seats: Sequence[Seat], user_id: int | None, context: ActionContext) -> None:
    """Set up the game, and ping everyone but `user_id`, whose tap began it."""
    match.begin(seats, match.rules.set_up(context.rng, len(seats), bool(match.option)))
    turns.after_change(match, context)
    match.notify(Notice.START, [seat for seat in match.people if match.seats[seat].user_id != user_id])


# The rematch


def can_rematch(match: MatchFacts) -> bool:
    nobody_erased = all(seat.user_id for seat in match.seats if _is_needed_for_rematch(seat))
    is_ordinary = not match.is_private and not match.terms.organised
    return match.finished and not match.rematch_id and nobody_erased and is_ordinary


def _is_needed_for_rematch(seat: Seat) -> bool:
    """Return whether this is a person who was there at the end. An earlier leaver may join, but is not awaited."""
    return seat.began_as_person and not seat.has_stand_in


def awaited_for_rematch(match: MatchFacts) -> list[int]:
    needed = [number for number, seat in enumerate(match.seats) if _is_needed_for_rematch(seat)]
    return [number for number in needed if not match.seats[number].wants_rematch]


def drop_lapsed_rematch_requests(match: Match, now: float) -> None:
    for number, seat in enumerate(match.seats):
        if seat.wants_rematch and (seat.wish_ends or 0) <= now:
            match.drop_rematch_request(number)


def _rematch_seat(match: Match, user_id: int) -> int:
    seat = match.original_seat_of(user_id)
    if seat is None:
        raise Refusal("not_seated")
    if not can_rematch(match):
        raise Refusal("no_rematch")
    return seat


def ask_rematch(match: Match, person: Person, context: ActionContext, in_thread: bool) -> None:
    """Record a request for a rematch, which lasts for one turn's time. Begin the rematch once everyone has asked."""
    seat = _rematch_seat(match, person.user_id)
    drop_lapsed_rematch_requests(match, context.now)
    match.change_seat(seat, wants_rematch=True, wish_ends=context.now + match.clock.times.turn)
    if awaited_for_rematch(match):
        return
    seats = []
    for each in (*match.seats[1:], match.seats[0]):  # The seats move on by one.
        if not each.began_as_person:
            seats.append(Seat(computer=each.computer))
        elif each.wants_rematch and each.user_id:
            seats.append(Seat(each.user_id, each.name))
    seats = _with_computers_in_order(seats, match.seats)
    place = match.place._replace(thread_wait=ThreadWait.ASKED) if in_thread else match.place
    rematch = _new(place, Request(match.game, pace=match.clock.pace, option=match.option), seats, context)
    _begin(rematch, seats, person.user_id, context)
    match.set_rematch(rematch)


def withdraw_rematch(match: Match, user_id: int) -> None:
    seat = _rematch_seat(match, user_id)
    if not match.seats[seat].wants_rematch:
        raise Refusal("no_rematch_request")
    match.drop_rematch_request(seat)

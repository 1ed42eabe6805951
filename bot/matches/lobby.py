"""From a request to the first turn. A challenge is a lobby for two, which starts as soon as it is full."""

from typing import NamedTuple

from bot.matches import clock, endings, turns
from bot.matches.errors import Refusal
from bot.matches.match import Match, Person, Seat
from bot.matches.progress import Progress
from bot.matches.turns import Moment
from rules_engine.ai import LEVELS

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Place(NamedTuple):
    guild_id: int
    """0 in a direct message."""
    channel_id: int
    locale: str = "en"


class Request(NamedTuple):
    game: str
    opponent: Person | None = None
    computer: str | None = None
    pace: str = "live"
    option: bool = False


def is_challenge(match: Match) -> bool:
    return match.rules.seats[-1] == 2


def has_room(match: Match) -> bool:
    return len(match.seats) < match.rules.seats[-1]


def _new(place: Place, request: Request, seats: list[Seat], moment: Moment) -> Match:
    match_id = "".join(moment.rng.choices(_ID_LETTERS, k=10))
    return Match(match_id, request.game, *place, request.pace, request.option, moment.now, moment.now, tuple(seats))


def create(place: Place, opener: Person, request: Request, moment: Moment) -> Match:
    seats = [Seat(*opener)]
    if request.opponent:
        if request.opponent.user_id == opener.user_id:
            raise Refusal("challenge_self")
        seats.append(Seat(*request.opponent, invited=True))
    if request.computer:
        seats.append(Seat(computer=request.computer))
    match = _new(place, request, seats, moment)
    if len(seats) not in (1, *match.rules.seats):
        raise Refusal("opponent_and_computer")
    if request.computer and not request.opponent:
        _shuffle_and_begin(match, opener.user_id, moment)
    else:
        clock.restart(match, moment.now)
    return match


def _require_open(match: Match) -> None:
    if match.status != "open":
        raise Refusal("started" if match.live else "over")


def _require_opener(match: Match, user_id: int) -> None:
    _require_open(match)
    if match.seats[0].user_id != user_id:
        raise Refusal("not_opener", player=match.seats[0])


def join(match: Match, person: Person, moment: Moment) -> None:
    _require_open(match)
    seat = match.seat_of(person.user_id)
    if seat is None:
        if not has_room(match):
            raise Refusal("not_challenged" if is_challenge(match) else "full", player=match.seats[1])
        match.seats += (Seat(*person),)
    elif match.seats[seat].invited:
        match.change_seat(seat, invited=False, name=person.name)
    else:
        raise Refusal("own_challenge" if is_challenge(match) else "joined_already")
    if is_challenge(match):
        _shuffle_and_begin(match, person.user_id, moment)


def leave(match: Match, user_id: int, moment: Moment, how: str = "leave") -> None:
    """Anyone with a seat may leave, but only the opener may `cancel`, and only their guest may `decline`."""
    _require_open(match)
    if how == "cancel":
        _require_opener(match, user_id)
    seat = match.require_seat(user_id)
    if how == "decline" and seat == 0:
        raise Refusal("own_challenge")
    if seat == 0 or is_challenge(match):
        endings.close(match, "declined" if seat else "cancelled", moment.now)
    else:
        _remove(match, seat)


def _remove(match: Match, seat: int) -> None:
    match.seats = match.seats[:seat] + match.seats[seat + 1 :]


def add_computer(match: Match, user_id: int, moment: Moment) -> None:
    _require_opener(match, user_id)
    if not has_room(match):
        raise Refusal("full")
    match.seats += (Seat(computer=turns.STAND_IN),)
    if is_challenge(match):
        _shuffle_and_begin(match, user_id, moment)


def set_computer(match: Match, user_id: int, seat: int, level: str | None) -> None:
    """Change a computer's level or, with None, give its seat back."""
    _require_opener(match, user_id)
    if seat >= len(match.seats) or not match.seats[seat].computer or level not in (None, *LEVELS):
        raise Refusal("moved_on")
    if level:
        match.change_seat(seat, computer=level)
    else:
        _remove(match, seat)


def start(match: Match, user_id: int, moment: Moment) -> None:
    """Begin with those who are there. A seat that is still only kept is dropped."""
    _require_opener(match, user_id)
    match.seats = tuple(seat for seat in match.seats if not seat.invited)
    if len(match.seats) not in match.rules.seats:
        raise Refusal("too_few")
    _shuffle_and_begin(match, user_id, moment)


def _shuffle_and_begin(match: Match, user_id: int, moment: Moment) -> None:
    match.seats = tuple(moment.rng.sample(match.seats, len(match.seats)))
    _begin(match, user_id, moment)


def _begin(match: Match, user_id: int, moment: Moment) -> None:
    """Everyone is pinged but `user_id`, whose tap this was."""
    state = match.rules.set_up(moment.rng, len(match.seats), bool(match.option))
    match.status, match.start, match.progress, match.turn_passed = "playing", str(state), Progress(state), True
    turns.carry_on(match, moment)
    match.call("start", [seat for seat in match.people if match.seats[seat].user_id != user_id])


def ask_rematch(match: Match, person: Person, moment: Moment) -> Match | None:
    """Note one person's wish. With the last of them, return the next match: the same seats, moved on by one."""
    numbers = [number for number, seat in enumerate(match.seats) if seat.user_id == person.user_id]
    if not numbers:
        raise Refusal("not_seated")
    if not can_rematch(match):
        raise Refusal("no_rematch")
    match.change_seat(numbers[0], wants_rematch=True)
    if not all(seat.wants_rematch for seat in match.seats if seat.began_as_person):
        return None
    seats = [Seat(s.user_id, s.name) if s.began_as_person else Seat(computer=s.computer) for s in match.seats]
    place = Place(match.guild_id, match.channel_id, match.locale)
    following = _new(place, Request(match.game, pace=match.pace, option=match.option), seats[1:] + seats[:1], moment)
    _begin(following, person.user_id, moment)
    match.rematch_id, match.notice = following.id, None
    return following


def can_rematch(match: Match) -> bool:
    nobody_erased = all(seat.user_id for seat in match.seats if seat.began_as_person)
    return match.status == "finished" and not match.rematch_id and nobody_erased

"""What must be true of Find, once the bot has caught up: of who waits, who is seated, and the threads."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tests.chaos.audit import Problem
from tests.chaos.ledger import Ledger
from tests.chaos.tables import ended_without_a_table
from tests.chaos.witness import routes_of
from tests.loopback import Channel, Discord

_SEEKS = "SELECT guild_id, game, pace FROM seeks"
_FOUND_LOBBIES_WITH_ROOM = """SELECT guild_id, game, pace FROM matches WHERE found AND status = 'open'
    AND (SELECT count(*) FROM seats WHERE match_id = matches.id) < 4"""
_SEATS = "FROM seats JOIN players ON players.id = player JOIN matches ON matches.id = match_id WHERE found"
_IN_TWO_QUICK_GAMES = f"""SELECT user_id {_SEATS} AND live AND pace IN ('fast', 'live') AND NOT overdue
    GROUP BY user_id HAVING count(*) > 1"""
_TWICE_IN_A_MATCH = f"SELECT user_id {_SEATS} GROUP BY match_id, user_id HAVING count(*) > 1"


def problems(discord: Discord, ledger: Ledger) -> list[Problem]:
    """Everyone must fit everyone else, and threads must be allowed."""
    return [*_of_waiting(ledger), *of_seats(ledger), *_of_threads(discord, ledger)]


def _of_waiting(ledger: Ledger) -> Iterator[Problem]:
    waiting = Counter(tuple(row) for row in ledger.read(f"{_SEEKS} UNION ALL {_FOUND_LOBBIES_WITH_ROOM}"))
    for (_, game, pace), count in waiting.items():
        if count > 1:
            yield "left waiting together", f"{count} for {game} at the {pace} pace"


def of_seats(ledger: Ledger) -> Iterator[Problem]:
    """These must hold at every moment."""
    for (user_id,) in ledger.read(_IN_TWO_QUICK_GAMES):
        yield "seated twice", f"user {user_id}"
    for (user_id,) in ledger.read(_TWICE_IN_A_MATCH):
        yield "paired with themselves", f"user {user_id}"


def _of_threads(discord: Discord, ledger: Ledger) -> Iterator[Problem]:
    """A thread is taken to be a match's if it holds that match's buttons, whatever the database says."""
    threads_of: dict[str, set[int]] = defaultdict(set)
    for thread in discord.threads:
        if is_empty(thread) and not thread.archived and not thread.deleted:
            yield "empty thread", thread.name
        if not thread.deleted:
            for match_id in _matches_in(thread):
                threads_of[match_id].add(thread.id)
    found = [match for match in ledger.matches("found") if not ended_without_a_table(match)]
    for match in found:
        went_with_its_thread = not match.live and match.place.channel_id not in discord.channels
        if threads_of[match.id] != {match.place.channel_id} and not went_with_its_thread:
            yield "not in one thread", f"{match.id} is shown in {len(threads_of[match.id])}"
    for channel_id, count in Counter(match.place.channel_id for match in found).items():
        if count > 1:
            yield "not in one thread", f"{count} found matches share channel {channel_id}"


def is_empty(thread: Channel) -> bool:
    return not thread.has_had_a_post


def _matches_in(thread: Channel) -> set[str]:
    return {route.match_id for message in thread.messages.values() for route in routes_of(message)}

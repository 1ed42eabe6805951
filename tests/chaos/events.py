"""What must be true of arenas and leagues, once the bot has caught up. Points are counted here from the matches."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from sqlite3 import Row

from bot.features.events.lists import LINES_ON_THE_MESSAGE
from bot.matches.model.match import Match
from bot.ui.routes import decode
from tests.chaos.audit import Problem
from tests.chaos.ledger import Ledger
from tests.loopback import Channel, Discord, Message

_LINE = re.compile(r"^\S+ (.+) · \*\*(\d+)\*\* points?$", re.MULTILINE)
"""A place, those who share it, and their points."""
_OTHERS = re.compile(r"(\d+) more")
_PODIUM = 3
_WITHDRAWN = "SELECT name FROM event_entrants JOIN players ON players.id = player WHERE event_id = ? AND state = 'left'"


def plain(message: Message) -> str:
    return message.text.replace("\N{NO-BREAK SPACE}", " ")


def button_of(message: Message, action: str) -> str | None:
    return next((each for each in message.buttons if decode(each).action == action), None)


def is_an_arena(message: Message) -> bool:
    return "arena" in message.text


def live_messages(channel: Channel) -> list[Message]:
    return [message for message in channel.messages.values() if button_of(message, "event_cancel")]


def have_all_begun(ledger: Ledger) -> bool:
    """Whether there has been a game of each kind of event."""
    return len(ledger.read("SELECT DISTINCT kind FROM events JOIN event_games ON event_id = events.id")) == 2


def count_arena_games(ledger: Ledger) -> int:
    sql = "SELECT count(*) FROM events JOIN event_games ON event_id = events.id WHERE kind = 'arena'"
    return ledger.read(sql)[0][0]


def problems(discord: Discord, ledger: Ledger) -> list[Problem]:
    found: list[Problem] = []
    for event in ledger.read("SELECT * FROM events"):
        games = ledger.matches("id IN (SELECT match_id FROM event_games WHERE event_id = ?)", event["id"])
        channel = discord.channels[event["channel_id"]]
        scoring = games if event["outcome"] in (None, "played", "deserted") else []
        withdrawn = [name for (name,) in ledger.read(_WITHDRAWN, event["id"])] if event["kind"] == "league" else []
        found += of_standings(channel.messages.get(event["message_id"]), scoring, bool(event["outcome"]), withdrawn)
        found += of_an_arena(games) if event["kind"] == "arena" else of_a_league(games)
        found += _of_pings(event, channel, has_games=bool(games))
    return found


def _points(games: list[Match]) -> Counter[str]:
    """Of those who have made a move. A game of under two turns each scores once against each opponent."""
    movers = {seat.name for game in games for seat in game.seats if seat.moved}
    points: Counter[str] = Counter()
    short_scores = set()
    for game in sorted((game for game in games if game.finished), key=lambda game: game.created_at):
        is_short = any(seat.turns < 2 for seat in game.seats)
        for seat, other in (game.seats, game.seats[::-1]):
            if seat.place == 1 and seat.name in movers and not (is_short and (seat.name, other.name) in short_scores):
                points[seat.name] += 1 if other.place == 1 else 2
                short_scores |= {(seat.name, other.name)} if is_short else set()
    return points


def of_standings(
    message: Message | None, games: list[Match], is_over: bool, withdrawn: Collection[str] = ()
) -> Iterator[Problem]:
    """The message shows the best few scores, or in the end the first three places."""
    if message is None:
        yield "event has no message", f"it has {len(games)} games"
        return
    points = {name: score for name, score in _points(games).items() if name not in withdrawn}
    due = sorted(points.values(), reverse=True)
    if is_over:
        due = [each for each in due if due.index(each) < _PODIUM]
    else:
        due = [each for each in due if each in sorted(set(due))[-LINES_ON_THE_MESSAGE:]]
    shown: list[int] = []
    is_right = True
    for sharing, figure in _LINE.findall(plain(message)):
        names = [name for name in points if name in sharing]
        shown += [int(figure)] * (len(names) + sum(map(int, _OTHERS.findall(sharing))))
        is_right &= {points[name] for name in names} == {int(figure)}
    if not is_right or shown != due:
        yield "standings differ from the games", f"{plain(message)!r} for {dict(points)}"


def _players(game: Match) -> frozenset[int | None]:
    """With whoever has resigned or left, whom `Match.user_ids` leaves out."""
    return frozenset(seat.user_id for seat in game.seats)


def of_an_arena(games: list[Match]) -> Iterator[Problem]:
    games_of = defaultdict(list)
    for game in sorted(games, key=lambda game: game.created_at):
        for user_id in _players(game):
            games_of[user_id].append(game)
    for theirs in games_of.values():
        for earlier, later in pairwise(theirs):
            if later.created_at < (earlier.ended_at or math.inf):
                yield "seated twice", f"in {earlier.id} and {later.id}"


def of_a_league(games: list[Match]) -> Iterator[Problem]:
    """It is small enough to be one group."""
    people = {user_id for game in games for user_id in _players(game)}
    pairs = set(map(_players, games))
    if not len(games) == len(pairs) == math.comb(len(people), 2):
        yield "league is not all against all, once", f"{len(games)} games of {len(pairs)} pairs of {len(people)} people"


def _of_pings(event: Row, channel: Channel, has_games: bool) -> Iterator[Problem]:
    """One says that a league has started, and one that an event has ended."""
    pings = [plain(each) for each in channel.messages.values() if event["name"] in each.text and "<@" in each.text]
    starts = len([ping for ping in pings if "have started" in ping])
    ends = len(pings) - starts
    if starts != (event["kind"] == "league" and has_games) or ends != bool(event["outcome"]):
        yield "event did not start and end once", f"{event['name']}: {starts} pings of a start, {ends} of an end"

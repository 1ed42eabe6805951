"""Stats, leaderboards and replays."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.matches.match import Match
from bot.matches.scene import Scene
from bot.matches.standings import Leaders, Rating, Record
from bot.ui import names, table
from bot.ui.games import FACES
from bot.ui.look import Look
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, button, compose, lines
from rules_engine.ai import LEVELS


def _rating(rating: Rating, look: Look) -> str:
    return look.words("stats.provisional" if rating.provisional else "stats.settled", rating=rating.number)


def stats(name: str, records: Mapping[str, Record], look: Look) -> Screen:
    words, texts = look.words, []
    if not records:
        return compose([words("stats.none", name=names.plain(name))])
    for game in (game for game in FACES if game in records):
        rating, tallies = records[game]
        told = [words("stats.rating", rating=_rating(rating, look)) if rating else words("stats.unrated")]
        for against in (against for against in ("people", "rival", *LEVELS) if against in tallies):
            counts = [words(f"stats.{kind}", count=count) for kind, count in tallies[against]._asdict().items()]
            told.append(words(f"stats.against.{against}", results=", ".join(counts)))
        texts.append(lines(f"**{words(f'{game}.name')}**", *told))
    return compose([f"### {names.plain(name)}", *texts])


def leaderboard(game: str, leaders: Leaders, look: Look) -> Screen:
    words, title = look.words, look.words(f"{game}.name")

    def to(label: str, other: str, page: int) -> Button:
        return Button(label, Route("leaders", argument=f"{other},{page}"))

    listed = [
        words("stats.leader", rank=rank, name=names.plain(name), rating=_rating(rating, look), count=rating.games)
        for rank, name, rating in leaders.rows
    ]
    row = [to(words("button.back"), game, leaders.page - 1)] * (leaders.page > 0)
    row += [to(words("button.next"), game, leaders.page + 1)] * leaders.more
    row += [to(words(f"{other}.name"), other, 0) for other in FACES if other != game]
    text = lines(words("stats.leaders", game=title), *listed) if listed else words("stats.no_leaders", game=title)
    return compose([text], [row])


def replay(scene: Scene, step: int, last: int, look: Look) -> Screen:
    match = scene.match
    ending = table.result(match, look) if step == last else None
    foot = lines(ending, look.words("replay.step", step=step, last=last))
    jumps = (("first", 0), ("back", step - 1), ("next", step + 1), ("last", last), ("skip", step + 10))
    row = []
    for name, wanted in jumps:
        target = max(0, min(last, wanted))
        jump = button(match, look.words(f"replay.{name}"), "step", f"{target},{name}")
        row.append(jump._replace(disabled=target == step))
    download = button(match, look.words("button.download"), "download")
    return compose(table.fitted(scene, look, "", scene.turns[-1:], foot, teach=False), [row[:-1], [row[-1], download]])


def replay_choice(match: Match, look: Look) -> str:
    day = datetime.fromtimestamp(match.ended_at or 0, UTC).date()
    players = ", ".join(look.name(match, seat, 12, names.label) for seat in range(len(match.seats)))
    return f"{day} · {look.words(f'{match.game}.name')} · {players}"[:85] + f" · {match.id}"


def match_named(text: str) -> str:
    """The id in what was typed: alone, or at the end of a suggestion's label."""
    return text.rpartition("·")[2].strip().lower().encode("ascii", "replace").decode()

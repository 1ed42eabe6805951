"""Stats, leaderboards, replays and the picture that shares a game."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from bot.matches.model.scene import PublicMatch, Scene
from bot.matches.results import counting
from bot.matches.results.ratings import AGAINST_PEOPLE, aided
from bot.matches.results.replays import Frame
from bot.matches.results.standings import Leaders, Rating, Record, Tally
from bot.ui import names, paging, typed
from bot.ui.arguments import PageOf, ReplayStep
from bot.ui.game_ui import Drawer, Picture
from bot.ui.games import FACES
from bot.ui.options import Look
from bot.ui.routes import Action, Route, pack
from bot.ui.screen import Button, Screen, button, characters, compose, lines
from bot.ui.table import ending, table
from rules_engine.ai import LEVELS

_SKIP = 10
_NAME_IN_SUGGESTION = 12


def rating_in_words(rating: Rating, look: Look) -> str:
    return look.words("stats.provisional" if rating.provisional else "stats.settled", rating=rating.number)


def results(tallies: Iterable[Tally], look: Look) -> list[str]:
    """Their wins, losses and draws, added up."""
    totals = map(sum, zip(*tallies, strict=True))
    return [look.words(f"stats.{kind}", count=count) for kind, count in zip(Tally._fields, totals, strict=False)]


def stats(
    name: str,
    records: Mapping[str, Record],
    look: Look,
    rated_here: bool,
    added: Sequence[str | list[Button]],
) -> Screen:
    """`rated_here` says whether games in this place are rated at all. `added` is what features have to say."""
    blocks = [_record(game, records[game], look, rated_here) for game in FACES if game in records]
    elsewhere = "" if rated_here else look.words("stats.rated_elsewhere")
    is_empty = not blocks and not characters(added)
    title = look.words("stats.none", name=look.called(name)) if is_empty else f"### {look.called(name)}"
    return [*compose([title, *blocks, elsewhere]), *added]


def _record(game: str, record: Record, look: Look, rated_here: bool) -> str:
    words = look.words
    told = [f"**{words(f'{game}.name')}**"]
    if record.rating:
        told.append(words("stats.rating", rating=rating_in_words(record.rating, look)))
    elif rated_here:
        told.append(words("stats.unrated_people" if AGAINST_PEOPLE in record.tallies else "stats.unrated_computer"))
    if beaten := [level for level in LEVELS if level in record.tallies and record.tallies[level].wins]:
        told.append(words("stats.beaten", level=words(f"level.{beaten[-1]}")))
    for against in (AGAINST_PEOPLE, "rival", *LEVELS):
        counts = []
        if tally := record.tallies.get(against):
            counts += results([tally], look)
        if with_help := record.tallies.get(aided(against)):
            counts.append(words("stats.aided_wins", count=with_help.wins))
        if counts:
            told.append(words(f"stats.against.{against}", results=", ".join(counts)))
    return lines(*told)


def leaderboard(game: str, leaders: Leaders, look: Look, shared: bool = False) -> Screen:
    """One that is `shared` is posted for everyone, and has no buttons."""
    words = look.words
    title = words(f"{game}.name")
    listed = [
        words(
            "stats.leader", rank=rank, name=look.called(name), rating=rating_in_words(rating, look), count=rating.games
        )
        for rank, name, rating in leaders.rows
    ]
    text = lines(words("stats.leaders", game=title), *listed) if listed else words("stats.no_leaders", game=title)
    if shared:
        return compose([text])
    share = button(None, words("button.share"), Action.SHARE_LEADERS, PageOf(game, leaders.page))
    row = paging.page_buttons(
        leaders.page, leaders.more, lambda page: Route(Action.LEADERS, argument=pack(PageOf(game, page))), look
    )
    row += [button(None, words(f"{other}.name"), Action.LEADERS, PageOf(other, 0)) for other in FACES if other != game]
    return compose([text], [row, [share] if listed else []])


def replay(scene: Scene, step: int, last: int, look: Look) -> Screen:
    match = scene.match

    def jump(name: str, wanted: int) -> Button:
        target = max(0, min(last, wanted))
        made = button(match, look.words(f"replay.{name}"), Action.STEP, ReplayStep(target, name))
        return made._replace(disabled=target == step)

    summary = ending.summary(scene, look) if step == last else None
    what = None if match.can_count else f"-# {_title(match, look)}"
    foot = lines(summary, what, look.words("replay.step", step=step, last=last))
    rows = [
        [jump("first", 0), jump("back", step - 1), jump("next", step + 1), jump("last", last)],
        [jump("skip", step + _SKIP), button(match, look.words("button.download"), Action.DOWNLOAD)],
    ]
    return compose(table.retold(scene, look, scene.passages, foot), rows)


def _title(match: PublicMatch, look: Look) -> str:
    """The game's name and, if the match was not a whole one, what it was."""
    game = look.words(f"{match.game}.name")
    return game if match.can_count else look.words("replay.of_a_try", game=game)


def shared_game(scene: Scene, look: Look) -> str:
    """The ending, and each side with its score."""
    match = scene.match
    face = FACES[match.game]
    sides = [face.standing(scene, look, seat) for seat in range(len(match.seats))]
    return lines(f"**{_title(match, look)}**", ending.result(match, look), ending.reason(scene, look), *sides)


def animation(scene: Scene, frames: Sequence[Frame], look: Look) -> Picture:
    """The game as a spectator saw it. `scene` is its end."""
    match = scene.match
    face = FACES[match.game]
    alt_text = look.words("replay.animation", game=_title(match, look), count=len(frames) - 1)
    alt_text += " " + look.words("replay.at_the_end", position=face.in_words(scene.view, look))
    return Picture(Drawer("bot.ui.drawing.animation:gif"), (face.frame, frames), shared_game(scene, look), alt_text)


def _day(match: PublicMatch) -> str:
    return datetime.fromtimestamp(match.ended_at or 0, UTC).date().isoformat()


def file_header(scene: Scene, look: Look) -> bytes:
    """The lines that a downloaded game begins with: each starts with `#`."""
    match = scene.match
    words = look.words
    players = [look.person(match, number, write=names.label) for number in range(len(match.seats))]
    told = [f"{_title(match, look)}, {_day(match)}, {match.id}"]
    for number, seat in enumerate(match.seats):
        name = look.with_level(players[number], seat)
        told.append(words("replay.file_seat", number=number, name=name, place=seat.place))
    winners = [players[number] for number, seat in enumerate(match.seats) if seat.place == 1]
    if ending.is_a_draw(match):
        told.append(words("ending.draw"))
    else:
        told.append(words("ending.win", names=look.listed(winners), count=len(winners)))
    if scene.view.outcome or not any(seat.departure for seat in match.seats):
        told.append(ending.reason(scene, look))
    turns = 0
    for passage in scene.passages:
        if passage.left:
            how = words(f"story.{passage.left}")
            told.append(words("replay.file_left", name=players[passage.seat], how=how, count=turns))
        else:
            turns += 1
    return "".join(f"# {line}\n" for line in told).encode()


def replay_choice(match: PublicMatch, look: Look) -> str:
    """A match as `/replay` suggests it."""
    players = [look.name(match, seat, _NAME_IN_SUGGESTION, names.label) for seat in range(len(match.seats))]
    described = f"{_day(match)} · {_title(match, look)} · {', '.join(players)}"
    ending_with_id = f" · {match.id}"
    if counting.did_not_count(match):
        ending_with_id = f" · {look.words('stats.not_counted')}{ending_with_id}"
    return paging.cut(described, paging.MOST_SUGGESTION_LENGTH - len(ending_with_id)) + ending_with_id


def match_named(text: str) -> str:
    """The id in what was typed: alone, or at the end of a suggestion's label. Raises Refusal if it is too long."""
    last_word = typed.clean(text).rpartition(" ")[2]
    return last_word.encode("ascii", "replace").decode()


def game_without_moves(final: Scene, look: Look) -> Screen:
    return [lines(shared_game(final, look), look.words("replay.no_moves"))]

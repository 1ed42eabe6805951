"""Stats, leaderboards, replays and the picture that shares a game."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from bot.matches.model.scene import PublicMatch, Scene
from bot.matches.results import counting, practice
from bot.matches.results.ratings import AGAINST_PEOPLE, aided
from bot.matches.results.replays import Frame
from bot.matches.results.standings import Leaders, Rating, Record, Tally
from bot.ui import names, paging, typed
from bot.ui.game_ui import DrawFunction, Picture
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions
from bot.ui.routes import Action, PageOf, ReplayStep, Route, pack
from bot.ui.screen import Button, Screen, button, characters, compose, lines
from bot.ui.table import ending, table
from rules_engine.ai import LEVELS

_REPLAY_SKIP_STEPS = 10
_SUGGESTION_NAME_LENGTH = 12


def rating_in_words(rating: Rating, options: RenderOptions) -> str:
    return options.words("stats.provisional" if rating.provisional else "stats.settled", rating=rating.number)


def results(tallies: Iterable[Tally], options: RenderOptions) -> list[str]:
    """Add up the tallies, and word their wins, losses and draws."""
    totals = map(sum, zip(*tallies, strict=True))
    return [options.words(f"stats.{kind}", count=count) for kind, count in zip(Tally._fields, totals, strict=False)]


def stats(
    name: str,
    records: Mapping[str, Record],
    options: RenderOptions,
    rated_here: bool,
    added: Sequence[str | list[Button]],
) -> Screen:
    """Draw a person's `/stats`, then what features have `added`. `rated_here` is whether games here are rated."""
    blocks = [_record(game, records[game], options, rated_here) for game in GAME_UIS if game in records]
    elsewhere = "" if rated_here else options.words("stats.rated_elsewhere")
    is_empty = not blocks and not characters(added)
    title = options.words("stats.none", name=options.called(name)) if is_empty else f"### {options.called(name)}"
    return [*compose([title, *blocks, elsewhere]), *added]


def _record(game: str, record: Record, options: RenderOptions, rated_here: bool) -> str:
    words = options.words
    parts = [f"**{words(f'{game}.name')}**"]
    if record.rating:
        parts.append(words("stats.rating", rating=rating_in_words(record.rating, options)))
    elif rated_here and AGAINST_PEOPLE in record.tallies:
        parts.append(words("stats.unrated_people"))
    elif rated_here and not record.practice:
        parts.append(words("stats.unrated_computer"))
    if record.practice:
        level = words(f"level.{practice.nearest_level(game, record.practice.number)}")
        parts.append(words("stats.practice", rating=rating_in_words(record.practice, options), level=level))
    if beaten := [level for level in LEVELS if level in record.tallies and record.tallies[level].wins]:
        parts.append(words("stats.beaten", level=words(f"level.{beaten[-1]}")))
    for against in (AGAINST_PEOPLE, "rival", *LEVELS):
        counts = []
        if tally := record.tallies.get(against):
            counts += results([tally], options)
        if with_help := record.tallies.get(aided(against)):
            counts.append(words("stats.aided_wins", count=with_help.wins))
        if counts:
            parts.append(words(f"stats.against.{against}", results=", ".join(counts)))
    return lines(*parts)


def leaderboard(game: str, leaders: Leaders, options: RenderOptions, shared: bool = False) -> Screen:
    """Draw a page of the leaderboard. One that is `shared` is posted for everyone, and has no buttons."""
    words = options.words
    title = words(f"{game}.name")
    listed = []
    for rank, name, rating in leaders.rows:
        shown = rating_in_words(rating, options)
        listed.append(words("stats.leader", rank=rank, name=options.called(name), rating=shown, count=rating.games))
    text = lines(words("stats.leaders", game=title), *listed) if listed else words("stats.no_leaders", game=title)
    if shared:
        return compose([text])
    share = button(None, words("button.share"), Action.SHARE_LEADERS, PageOf(game, leaders.page))
    row = paging.page_buttons(
        leaders.page, leaders.more, lambda page: Route(Action.LEADERS, argument=pack(PageOf(game, page))), options
    )
    row += [
        button(None, words(f"{other}.name"), Action.LEADERS, PageOf(other, 0)) for other in GAME_UIS if other != game
    ]
    find = button(None, words("hub.find", game=title), Action.FIND, game, "primary")
    others = [added for feature in options.features for added in feature.leaderboard_buttons(words)]
    return compose([text], [row, [*others, share if listed else find]])


def replay(scene: Scene, step: int, last: int, options: RenderOptions, played: int) -> Screen:
    """Draw one step of a replay, at which `played` moves have been made."""
    match = scene.match

    def jump(name: str, wanted: int) -> Button:
        target = max(0, min(last, wanted))
        jump_button = button(match, options.words(f"replay.{name}"), Action.STEP, ReplayStep(target, name))
        return jump_button._replace(disabled=target == step)

    summary = ending.summary(scene, options) if step == last else None
    what = None if match.can_count else f"-# {_title(match, options)}"
    foot = lines(summary, what, options.words("replay.step", step=step, last=last))
    rows = [
        [jump("first", 0), jump("back", step - 1), jump("next", step + 1), jump("last", last)],
        [jump("skip", step + _REPLAY_SKIP_STEPS), button(match, options.words("button.download"), Action.DOWNLOAD)],
    ]
    rows[-1] += [
        added for feature in options.features for added in feature.replay_buttons(match, played, options.words)
    ]
    return compose(table.replay_texts(scene, options, scene.passages, foot), rows)


def _title(match: PublicMatch, options: RenderOptions) -> str:
    """Return the game's name and, if the match was not a whole game, what it was."""
    game = options.words(f"{match.game}.name")
    return game if match.can_count else options.words("replay.of_a_try", game=game)


def shared_game(scene: Scene, options: RenderOptions) -> str:
    """Write the caption of a shared game: the ending, and each side with its score."""
    match = scene.match
    game_ui = GAME_UIS[match.game]
    sides = [game_ui.standing(scene, options, seat) for seat in range(len(match.seats))]
    return lines(f"**{_title(match, options)}**", ending.result(match, options), ending.reason(scene, options), *sides)


def animation(scene: Scene, frames: Sequence[Frame], options: RenderOptions) -> Picture:
    """Prepare the GIF of a game as a spectator saw it. `scene` is its end."""
    match = scene.match
    game_ui = GAME_UIS[match.game]
    alt_text = options.words("replay.animation", game=_title(match, options), count=len(frames) - 1)
    alt_text += " " + options.words("replay.at_the_end", position=game_ui.in_words(scene.view, options))
    gif = DrawFunction("bot.ui.drawing.animation:gif")
    return Picture(gif, (game_ui.frame, frames), shared_game(scene, options), alt_text)


def _day(match: PublicMatch) -> str:
    return datetime.fromtimestamp(match.ended_at or 0, UTC).date().isoformat()


def file_header(scene: Scene, options: RenderOptions) -> bytes:
    """Write the lines that a downloaded game begins with, each after a `#`."""
    match = scene.match
    words = options.words
    players = [options.person(match, number, write=names.label) for number in range(len(match.seats))]
    header = [f"{_title(match, options)}, {_day(match)}, {match.id}"]
    for number, seat in enumerate(match.seats):
        name = options.with_level(players[number], seat)
        header.append(words("replay.file_seat", number=number, name=name, place=seat.place))
    header.append(ending.result(match, options, players))
    if scene.view.outcome or not any(seat.departure for seat in match.seats):
        header.append(ending.reason(scene, options))
    turns = 0
    for passage in scene.passages:
        if passage.left:
            how = words(f"story.{passage.left}")
            header.append(words("replay.file_left", name=players[passage.seat], how=how, count=turns))
        else:
            turns += 1
    return "".join(f"# {line}\n" for line in header).encode()


def replay_choice(match: PublicMatch, options: RenderOptions) -> str:
    """Label a match for the autocomplete of `/replay`."""
    players = [options.name(match, seat, _SUGGESTION_NAME_LENGTH, names.label) for seat in range(len(match.seats))]
    described = f"{_day(match)} · {_title(match, options)} · {', '.join(players)}"
    ending_with_id = f" · {match.id}"
    if counting.did_not_count(match):
        ending_with_id = f" · {options.words('stats.not_counted')}{ending_with_id}"
    return paging.cut(described, paging.MAX_SUGGESTION_LENGTH - len(ending_with_id)) + ending_with_id


def match_named(text: str) -> str:
    """Return the match id that was typed, alone or at the end of a suggestion's label. Raises Refusal if too long."""
    last_word = typed.clean(text).rpartition(" ")[2]
    return last_word.encode("ascii", "replace").decode()


def game_without_moves(final: Scene, options: RenderOptions) -> Screen:
    """Show the result of a finished game that has no moves to replay."""
    return [lines(shared_game(final, options), options.words("replay.no_moves"))]

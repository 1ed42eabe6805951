"""The screens of a review: its graph, its turning points, and what it adds to a try at one."""

from bisect import bisect_right
from collections.abc import Sequence

from bot.feature import Feature
from bot.features.training import advice
from bot.features.training.buttons import MissedWin, TrainingAction, TryFrom
from bot.features.training.tries import ReviewPage, Try
from bot.locales import Words
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui import grid
from bot.ui.game_ui import DrawFunction, Picture
from bot.ui.games import GAME_UIS
from bot.ui.menus import match_menus
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, Style, button, compose, lines
from bot.ui.table import table
from rules_engine.ai.reviewing import Analysis, Mistake, Reason

TURNING_POINTS = 3
_TURNS_TO_WIN = {Reason.MISSED_WIN: 1, Reason.MISSED_WIN_IN_TWO: 2}
_GRAPH = DrawFunction("bot.features.training.graph:picture")
_BAND_EMOJI = "🟧🟪🟩🟦"


class ReviewButton(Feature):
    """Adds Review beside each Replay of a game whose moves can be described."""

    def record_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        return [button(match, words("button.review"), TrainingAction.REVIEW)] if GAME_UIS[match.game].describe else []


def turning_points(analysis: Analysis, seat: int | None) -> list[Mistake]:
    """Return a player's own worst mistakes or, if they made none or did not play, the game's.

    One of each kind comes first. Otherwise the last turns of a lost game would hide the turn that lost it.
    """
    own = [mistake for mistake in analysis.mistakes if mistake.seat == seat]
    mistakes = own or analysis.mistakes
    worst_of_each_kind: dict[str, Mistake] = {}
    for mistake in mistakes:
        worst_of_each_kind.setdefault(mistake.reason, mistake)
    firsts = list(worst_of_each_kind.values())
    return [*firsts, *(mistake for mistake in mistakes if mistake not in firsts)][:TURNING_POINTS]


def _turn_of(analysis: Analysis, mistake: Mistake) -> int:
    return bisect_right([played for played, _ in analysis.chances], mistake.index) - 1


def graph(match: PublicMatch, analysis: Analysis, mistakes: Sequence[Mistake], options: RenderOptions) -> Picture:
    words = options.words
    chances = [shares for _, shares in analysis.chances]
    players = [options.person(match, seat, SHORT_NAME) for seat in range(len(match.seats))]
    quarters = [chances[(len(chances) - 1) * quarter // 4] for quarter in range(5)]
    curves = [
        words("board.list", what=player, where=", ".join(f"{shares[seat]:.0%}" for shares in quarters))
        for seat, player in enumerate(players)
    ]
    alt_text = " ".join([words("review.alt_text"), *curves])
    colours = " · ".join(f"{band} {player}" for band, player in zip(_BAND_EMOJI, players, strict=False))
    key = alt_text if options.style == BoardStyle.TEXT else colours
    caption = lines(words("review.title"), key, None if mistakes else words("review.no_mistakes"))
    marked = [_turn_of(analysis, mistake) for mistake in mistakes]
    return Picture(_GRAPH, (chances, marked), caption, alt_text)


def turning_point(
    before: Scene, analysis: Analysis, mistakes: Sequence[Mistake], page: int, options: RenderOptions
) -> Screen:
    """Draw the page of one mistake. A win that the reader missed is offered as a puzzle, with its moves hidden.

    `before` has what the player knew when they made the mistake. It has a seat only if they are the reader.
    """
    match = before.match
    words = options.words
    mistake = mistakes[page]
    describe = GAME_UIS[match.game].describe
    assert describe
    turns_to_win = None if before.seat is None else _TURNS_TO_WIN.get(mistake.reason)
    name = options.person(match, mistake.seat, SHORT_NAME)
    better = describe(before, options, mistake.better)
    text = lines(
        words("review.played", name=name, moves=describe(before, options, mistake.played)),
        options.styled("review.hidden" if turns_to_win else "review.better", moves=better),
        words(f"review.reason.{mistake.reason}"),
        words("review.page", page=page + 1, pages=len(mistakes), turn=_turn_of(analysis, mistake) + 1),
    )
    try_from = TryFrom(mistake.index, page, mistake.better).pack()
    style: Style = "secondary" if turns_to_win else "success"
    row = [button(match, words("button.try_it"), TrainingAction.TRY_IT, try_from, style)]
    if turns_to_win:
        missed = MissedWin(mistake.index, turns_to_win, page)
        row.insert(0, button(match, words("button.solve_it"), TrainingAction.MISSED_WIN, missed, "success"))
    if page > 0:
        row.append(button(match, words("button.back"), TrainingAction.TURNING_POINT, page - 1))
    if page + 1 < len(mistakes):
        row.append(button(match, words("button.next"), TrainingAction.TURNING_POINT, page + 1))
    shown = before if turns_to_win else before._replace(hint=mistake.better)
    return compose(table.advice_texts(shown, options, text), grid.packed(row))


def try_caption(tried: Try | None, scene: Scene, options: RenderOptions) -> tuple[str, list[Button]]:
    """Return the text and buttons under a try at a turning point. Rows of release 2 do not name the source game."""
    what = match_menus.which_match(scene.match, options) or ""
    if not tried or not tried.source:
        return what, []
    better = advice.describe(tried, scene, options)
    text = lines(
        what,
        _borrowed_seat_line(options.source_match, scene, options) if options.source_match else None,
        options.styled("review.better_was", moves=better) if better else None,
    )
    return text, [back_to_review(tried.source, options)]


def _borrowed_seat_line(source: PublicMatch, scene: Scene, options: RenderOptions) -> str | None:
    """Return a line that says whose seat the person has taken, unless it is their own."""
    for seat in scene.match.people:
        if scene.match.seats[seat].user_id != source.seats[seat].user_id:
            now, then = (options.person(match, seat, SHORT_NAME) for match in (scene.match, source))
            return "-# " + options.words("review.plays_for", name=now, other=then)
    return None


def back_to_review(source: ReviewPage, options: RenderOptions) -> Button:
    route = Route(TrainingAction.TURNING_POINT, source.match_id, 0, str(source.page))
    return Button(options.words("button.back_to_review"), route)

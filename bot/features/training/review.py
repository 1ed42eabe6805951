"""The screens of a review: its graph and its turning points."""

from bisect import bisect_right
from collections.abc import Sequence

from bot.feature import Feature
from bot.features.training.buttons import MissedWin, TrainingAction
from bot.features.training.tries import ReviewPage
from bot.locales import Words
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui import grid
from bot.ui.game_ui import DrawFunction, Picture
from bot.ui.games import GAME_UIS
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
    """Adds Review beside each Replay of a game whose moves can be described, and Explore to each of its steps."""

    def record_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        return [button(match, words("button.review"), TrainingAction.REVIEW)] if GAME_UIS[match.game].describe else []

    def replay_buttons(self, match: PublicMatch, played: int, words: Words) -> list[Button]:
        explore = button(match, words("button.explore"), TrainingAction.EXPLORE, played)
        return [explore] if GAME_UIS[match.game].describe else []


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


def turn_of(analysis: Analysis, index: int) -> int:
    """Return the number, from 0, of the turn that has the move at `index`."""
    return bisect_right([played for played, _ in analysis.chances], index) - 1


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
    caption = lines(words("review.title"), key)
    marked = [turn_of(analysis, mistake.index) for mistake in mistakes]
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
        words("review.page", page=page + 1, pages=len(mistakes), turn=turn_of(analysis, mistake.index) + 1),
    )
    style: Style = "secondary" if turns_to_win else "success"
    row = [button(match, words("button.explore"), TrainingAction.EXPLORE, mistake.index, style)]
    if turns_to_win:
        missed = MissedWin(mistake.index, turns_to_win, page)
        row.insert(0, button(match, words("button.solve_it"), TrainingAction.MISSED_WIN, missed, "success"))
    if page > 0:
        row.append(button(match, words("button.back"), TrainingAction.TURNING_POINT, page - 1))
    if page + 1 < len(mistakes):
        row.append(button(match, words("button.next"), TrainingAction.TURNING_POINT, page + 1))
    if page in (0, len(mistakes) - 1):  # With both Back and Next, it would need a row of its own.
        row.append(_all_turns(match, options))
    shown = before if turns_to_win else before._replace(hint=mistake.better)
    return compose(table.advice_texts(shown, options, text), grid.packed(row))


def without_mistakes(match: PublicMatch, options: RenderOptions) -> Screen:
    return compose([options.words("review.no_mistakes")], [[_all_turns(match, options)]])


def _all_turns(match: PublicMatch, options: RenderOptions) -> Button:
    return button(match, options.words("button.all_turns"), TrainingAction.ALL_TURNS, 0)


def back_to_review(source: ReviewPage, options: RenderOptions) -> Button:
    route = Route(TrainingAction.TURNING_POINT, source.match_id, 0, str(source.page))
    return Button(options.words("button.back_to_review"), route)

"""All turns: what each turn of a reviewed game cost, and each player's accuracy. docs/review.md has the method."""

from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from bot.features.training.buttons import TrainingAction
from bot.features.training.review import turn_of
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui import paging
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Route
from bot.ui.screen import Screen, button, compose, lines
from rules_engine.ai.reviewing import Analysis
from rules_engine.ai.reviewing.results import Cost

TURNS_ON_A_PAGE = 4
SCORES_NOTHING = 0.2
"""A turn that cost this much of its player's chance, or more, scores 0 towards their accuracy."""


class Turn(NamedTuple):
    number: int
    loss: float | None
    """What its decisions cost together, or None if the review judged none of them."""
    costliest: Cost
    decisions: int


def turns_of(analysis: Analysis) -> list[Turn]:
    """Return each turn that had a decision in it."""
    turns = []
    for number, group in groupby(analysis.costs, key=lambda cost: turn_of(analysis, cost.index) + 1):
        costs = list(group)
        losses = [cost.loss for cost in costs if cost.loss is not None]
        costliest = max(costs, key=lambda cost: cost.loss or 0)
        turns.append(Turn(number, min(1, sum(losses)) if losses else None, costliest, len(costs)))
    return turns


def accuracy(turns: Sequence[Turn], seat: int) -> int | None:
    """Return the mean score of a seat's turns, from 0 to 100, or None if none was judged."""
    losses = [turn.loss for turn in turns if turn.costliest.seat == seat and turn.loss is not None]
    return round(100 * fmean(max(0, 1 - loss / SCORES_NOTHING) for loss in losses)) if losses else None


def draw(
    match: PublicMatch, analysis: Analysis, page: int, scene_at: Callable[[int], Scene], options: RenderOptions
) -> Screen:
    """Draw a page of turns, with a button to explore each. `scene_at` gives the scene after a number of moves."""
    words = options.words
    turns = turns_of(analysis)
    shown, page, pages = paging.items_on_page(turns, page, TURNS_ON_A_PAGE)
    accuracies = [
        words("explore.chance", name=options.person(match, seat, SHORT_NAME), percent=percent)
        for seat in range(len(match.seats))
        if (percent := accuracy(turns, seat)) is not None
    ]
    title = words("menu.page", title=words("review.all_turns"), page=page + 1, pages=pages)
    head = lines(title, words("review.accuracy", each=" · ".join(accuracies)) if accuracies else None)
    listed = [_describe(turn, scene_at(turn.costliest.index), options) for turn in shown]
    explore = [button(match, str(turn.number), TrainingAction.EXPLORE, turn.costliest.index) for turn in shown]
    turning = paging.page_buttons(
        page, page + 1 < pages, lambda to: Route(TrainingAction.ALL_TURNS, match.id, 0, str(to)), options
    )
    back = button(match, words("button.review"), TrainingAction.TURNING_POINT, 0)
    foot = words("review.all_turns_key" if shown else "replay.no_moves")
    return compose([head, lines(*listed, foot)], [explore, [*turning, back]])


def _describe(turn: Turn, before: Scene, options: RenderOptions) -> str:
    describe = GAME_UIS[before.match.game].describe
    assert describe
    seat, _, _, better, played = turn.costliest
    percent = round(100 * (turn.loss or 0))
    line = options.words(
        "review.turn",
        number=turn.number,
        name=options.person(before.match, seat, SHORT_NAME),
        moves=describe(before, options, played) + ("…" if turn.decisions > 1 else ""),
        cost="?" if turn.loss is None else options.words("review.cost", percent=-percent).replace("-", "−"),
    )
    if not percent or better in ((), played):
        return line
    return lines(line, "-# " + options.styled("review.better", moves=describe(before, options, better)))

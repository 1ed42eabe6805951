"""The screens of a review: its graph and its turning points."""

from bisect import bisect_right
from collections.abc import Sequence

from bot.features.training.buttons import Train
from bot.locales import Words
from bot.matches.scene import PublicMatch, Scene
from bot.ui import table
from bot.ui.add_on import AddOn
from bot.ui.face import Drawer, Picture
from bot.ui.games import FACES
from bot.ui.look import SHORT_NAME, BoardStyle, Look
from bot.ui.screen import Button, Screen, button, compose, lines
from rules_engine.ai.reviewing import Analysis, Mistake

TURNING_POINTS = 3
_GRAPH = Drawer("bot.features.training.graph:picture")
_BANDS = "🟧🟪🟩🟦"
"""The colours of the graph's bands, by seat."""


class ReviewButton(AddOn):
    """Review, beside each Replay of a game whose moves can be described."""

    def record_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        return [button(match, words("button.review"), Train.REVIEW)] if FACES[match.game].describe else []


def turning_points(analysis: Analysis, seat: int | None) -> list[Mistake]:
    """A player's own worst mistakes or, if they made none or did not play, the game's.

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


def graph(match: PublicMatch, analysis: Analysis, mistakes: Sequence[Mistake], look: Look) -> Picture:
    words = look.words
    chances = [shares for _, shares in analysis.chances]
    players = [look.person(match, seat, SHORT_NAME) for seat in range(len(match.seats))]
    quarters = [chances[(len(chances) - 1) * quarter // 4] for quarter in range(5)]
    curves = [
        words("board.list", what=player, where=", ".join(f"{shares[seat]:.0%}" for shares in quarters))
        for seat, player in enumerate(players)
    ]
    alt_text = " ".join([words("review.alt_text"), *curves])
    colours = " · ".join(f"{band} {player}" for band, player in zip(_BANDS, players, strict=False))
    key = alt_text if look.style == BoardStyle.TEXT else colours
    caption = lines(words("review.title"), key, None if mistakes else words("review.no_mistakes"))
    marked = [_turn_of(analysis, mistake) for mistake in mistakes]
    return Picture(_GRAPH, (chances, marked), caption, alt_text)


def turning_point(before: Scene, analysis: Analysis, mistakes: Sequence[Mistake], page: int, look: Look) -> Screen:
    """`before` is the game as the player saw it when they made the mistake on this page."""
    match = before.match
    words = look.words
    mistake = mistakes[page]
    describe = FACES[match.game].describe
    assert describe
    told = lines(
        words(
            "review.played",
            name=look.person(match, mistake.seat, SHORT_NAME),
            moves=describe(before, look, mistake.played),
        ),
        words("review.better", moves=describe(before, look, mistake.better)),
        words(f"review.reason.{mistake.reason}"),
        words("review.page", page=page + 1, pages=len(mistakes), turn=_turn_of(analysis, mistake) + 1),
    )
    row = [button(match, words("button.try_it"), Train.TRY_IT, mistake.index, "success")]
    if page > 0:
        row.append(button(match, words("button.back"), Train.TURNING_POINT, page - 1))
    if page + 1 < len(mistakes):
        row.append(button(match, words("button.next"), Train.TURNING_POINT, page + 1))
    return compose(table.around_board(before._replace(hint=mistake.better), look, foot=told), [row])

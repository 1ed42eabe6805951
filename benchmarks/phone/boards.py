"""The screens of Explore, at the moments of the games that the table is measured on."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.phone import games
from bot.features.training import explore
from bot.matches.model.kinds import BoardPurpose
from bot.matches.model.match import Match
from bot.matches.model.scene import public, scene
from bot.matches.model.values import PRIVATE_PLACE, Seat
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen
from bot.ui.table import table
from rules_engine.ai import Level
from rules_engine.ai.reviewing.best_move import best_move

KINDS = {"Fish": games.KINDS[0], "Monster, two people": games.KINDS[2], "Monster, four people": games.KINDS[4]}
SECONDS = 0.02


def screens(kind: games.Kind, seed: int, options: RenderOptions) -> Iterator[tuple[Screen, bool]]:
    """Each screen on the way to each move, and each answer of Best move. The flag says which it is."""
    for match, move in games.positions(kind, seed):
        board = _explored(match)
        named = options._replace(source_match=public(match))
        viewed = scene(board, board.turn)
        overlay = table.Overlay(caption=explore.caption)
        for screen in games.screens(games.ActionContext(viewed, move), named, overlay):
            yield screen, False
        if not board.state.chances():
            best = best_move(board.state, [], SECONDS)
            answer = explore.answer(best, board.state, viewed, named)
            yield table.draw(viewed, named, "", answer._replace(caption=explore.caption)), True


def _explored(match: Match) -> Match:
    seats = [seat if number == match.turn else Seat(computer=Level.EASY) for number, seat in enumerate(match.seats)]
    return replace(match, place=PRIVATE_PLACE, purpose=BoardPurpose.EXPLORE, seats=tuple(seats))

"""Describes a line of moves by several players, such as a puzzle's solution."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from bot.matches.model.scene import Scene
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions
from rules_engine import IllegalMove, State


def describe_line(start: State, line: Sequence[str], scene: Scene, options: RenderOptions) -> str:
    """Describe the moves that follow `start` in one line, with the other seats' replies in brackets."""
    describe_moves = GAME_UIS[scene.match.game].describe
    assert describe_moves
    try:
        states = list(accumulate(line, lambda state, move: state.play(move), initial=start))
    except IllegalMove:  # It came from a damaged row.
        return ""
    turns = []
    for seat, plies in groupby(zip(states, line, strict=False), key=lambda ply: ply[0].turn):
        befores, moves = zip(*plies, strict=True)
        turn = describe_moves(scene._replace(view=befores[0].view(start.turn)), options, moves)
        turns.append(f"**{turn}**" if seat == start.turn else f"({turn})")
    return " ".join(turns)

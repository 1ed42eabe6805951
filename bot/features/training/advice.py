"""Describes the moves that stay in view during a try: a puzzle's solution, or a turning point's better moves."""

from itertools import accumulate, groupby

from bot.features.training.tries import Try
from bot.matches.model.scene import Scene
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions
from rules_engine import IllegalMove, parse


def describe(tried: Try, scene: Scene, options: RenderOptions) -> str:
    """Describe the advice of a try in one line, with the opponent's replies in brackets."""
    describe_moves = GAME_UIS[tried.game].describe
    assert describe_moves
    start = parse(tried.position)
    try:
        states = list(accumulate(tried.advice, lambda state, move: state.play(move), initial=start))
    except IllegalMove:  # It came from a damaged row, or a forged button.
        return ""
    turns = []
    for seat, plies in groupby(zip(states, tried.advice, strict=False), key=lambda ply: ply[0].turn):
        befores, moves = zip(*plies, strict=True)
        turn = describe_moves(scene._replace(view=befores[0].view(start.turn)), options, moves)
        turns.append(f"**{turn}**" if seat == start.turn else f"({turn})")
    return " ".join(turns)

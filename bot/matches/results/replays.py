"""Replaying a finished match, step by step."""

from collections.abc import Sequence

from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import Scene, scene
from rules_engine import Event, View

Frame = tuple[View, Sequence[Sequence[Event]]]
"""A position, and the turns that have just led to it."""


def steps(history: Progress) -> list[int]:
    """Return how many moves have been played at each step. A step is a decision, with the automatic moves after it."""
    plies = history.plies
    decisions = [played for played, ply in enumerate(plies) if not ply.before.chances() and not ply.before.forced()]
    return [*decisions, len(plies)]


def at_step(match: Match, seat: int | None, history: Progress, played: Sequence[int], step: int) -> Scene:
    """Return the scene after one step, with passages for that step alone. `played` is what `steps` returns."""
    then = history.until(played[step])
    then.trim()
    just_now = history.between(played[max(0, step - 1)], played[step])
    return scene(match, seat, then)._replace(passages=scene(match, seat, just_now).passages)


def frames(history: Progress) -> list[Frame]:
    """Return what a spectator saw at the start, and at the end of each turn."""
    views = [turn[-1].after.view(None) for turn in history.turns if turn]
    turns = [[events] for events in history.events_seen_by(None)]
    return [(history.anchor.view(None), []), *zip(views, turns, strict=True)]


def notation(history: Progress) -> bytes:
    """Return the game as a text file: the start position, then one move to a line."""
    return "\n".join([str(history.anchor), *history.moves, ""]).encode()

"""The rules of Little Big Fish and Go Monster!: standard library only, no I/O, and no words for players."""

from collections.abc import Iterable

from rules_engine import go_monster, little_big_fish
from rules_engine.fields import look_up
from rules_engine.game import Ended, Event, Game, IllegalMove, Outcome, State, View, roll

__all__ = ["GAMES", "Ended", "Event", "Game", "IllegalMove", "Outcome", "State", "View", "history", "parse", "roll"]

GAMES: dict[str, Game] = {game.name: game for game in (little_big_fish.GAME, go_monster.GAME)}
"""The games, by the name with which their positions begin."""


def parse(text: str) -> State:
    """Read a position of either game, and return its state. Raises a ValueError that names the field at fault."""
    words = text.split(maxsplit=1)
    name = words[0] if words else ""
    return look_up(name, GAMES, "game", " or ".join(GAMES)).parse(text)


def history(start: State | str, moves: Iterable[str], seat: int | None) -> list[Event]:
    """Play `moves` from `start`, and return the events as `seat` saw them (None is a spectator)."""
    state = parse(start) if isinstance(start, str) else start
    events = []
    for move in moves:
        after = state.play(move)
        events += [event.seen_by(seat) for event in state.events(move, after)]
        state = after
    return events

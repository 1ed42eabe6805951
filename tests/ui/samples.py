"""Matches to draw, made without a database."""

from functools import cache
from random import Random
from typing import get_type_hints

from bot.features.training.review import ReviewButton
from bot.features.training.screens import TrainingButtons
from bot.matches.model.kinds import Pace, Status
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.values import Seat
from bot.store.matches import GROUPS
from bot.ui import sprites
from rules_engine import GAMES, roll

EMOJI = {name: f"<:abcd:{10**19 + number}>" for number, name in enumerate(sprites.images())}
LONGEST_ID = 10**19
FEATURES = (TrainingButtons(), ReviewButton())


def seats_for(names):
    return tuple(Seat(LONGEST_ID + number, name) for number, name in enumerate(names))


def make_match(game, seats, **columns):
    """A match from the values of its row's columns, such as `deadline`, which belongs to its clock."""
    row = {"guild_id": 1, "channel_id": 1, "pace": Pace.LIVE, "active_at": 0, "id": "x", "option": False} | columns
    values = {"created_at": 0}
    for group, names in GROUPS.items():
        kind = get_type_hints(Match)[group]
        values[group] = kind(
            **{field: row.pop(name) for field, name in zip(kind._fields, names, strict=True) if name in row}
        )
    return Match(game=game, seats=seats, **values | row)


def match_with(game, seats, **fields):
    """With the longest ids that Discord can give."""
    ids = {"id": "x" * 10, "guild_id": LONGEST_ID, "channel_id": LONGEST_ID, "message_id": LONGEST_ID}
    return make_match(game, seats, **ids, option=True, pace=Pace.SLOW, deadline=2e9, **fields)


def match_at(start, moves=(), seats=None, **fields):
    """In play, after `moves`."""
    seats = seats or seats_for(["Ann", "Bob", "Cy", "Dee"][: start.seats])
    progress = Progress(start, moves)
    progress.trim()
    return match_with(str(start).split()[0], seats, status=Status.PLAYING, progress=progress, **fields)


@cache
def random_game(game, seats, seed):
    """The start and the moves of a whole game."""
    rng = Random(seed)
    start = GAMES[game].set_up(rng, seats, False)
    state = start
    moves = []
    while not state.outcome:
        moves.append(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
        state = state.play(moves[-1])
    return start, tuple(moves)

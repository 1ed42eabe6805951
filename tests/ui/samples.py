"""Matches to draw, made without a database."""

from functools import cache
from random import Random

from bot.features.training.review import ReviewButton
from bot.features.training.screens import WaysIn
from bot.matches.kinds import Pace, Status
from bot.matches.match import Match
from bot.matches.progress import Progress
from bot.matches.seat import Seat
from bot.ui import sprites
from rules_engine import GAMES, roll

EMOJI = {name: f"<:abcd:{10**19 + number}>" for number, name in enumerate(sprites.images())}
LONGEST_ID = 10**19
ADD_ONS = (WaysIn(), ReviewButton())


def seats_for(names):
    return tuple(Seat(LONGEST_ID + number, name) for number, name in enumerate(names))


def match_with(game, seats, **fields):
    place = {"guild_id": LONGEST_ID, "channel_id": LONGEST_ID, "message_id": LONGEST_ID, "locale": "en"}
    times = {"pace": Pace.SLOW, "created_at": 0, "active_at": 0, "deadline": 2e9}
    return Match("x" * 10, game, option=True, seats=seats, **place, **times, **fields)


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

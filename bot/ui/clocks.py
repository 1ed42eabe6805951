"""The times of a fast game, for the players' lines."""

from bot.matches.scene import PublicMatch
from bot.ui.look import Look
from bot.ui.screen import time_left


def time_of(match: PublicMatch, seat: int, look: Look) -> str:
    """What ends the seat's line, if anything.

    The running time is a timestamp, which the reader's client counts down. A phone has no room for it beside the
    name, so it goes just below.
    """
    clock = match.clock
    if not clock.banks or not match.playing or not match.seats[seat].is_person:
        return ""
    if seat == clock.runner and clock.deadline is not None:
        return look.words("clock.running", when=time_left(clock.deadline))
    minutes, seconds = divmod(round(clock.banks[seat]), 60)
    return look.words("clock.resting", time=f"{minutes}:{seconds:02}")

"""What a table says about its clock: the players' times in a fast game, and the deadlines of an event's game."""

from bot.matches.model.scene import PublicMatch
from bot.runtime.time import HOUR, MINUTE
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, button, countdown, date, lines, time_left


def seat_time(match: PublicMatch, seat: int, options: RenderOptions) -> str:
    """Return the time to append to a player's line in a fast game, or "".

    The running time is a timestamp, which the reader's client counts down. A phone has no room for it beside the name,
    so it goes just below.
    """
    clock = match.clock
    if not clock.banks or not match.playing or not match.seats[seat].is_person:
        return ""
    if seat == clock.runner and clock.deadline is not None:
        return options.words("clock.running", when=time_left(clock.deadline))
    minutes, seconds = divmod(round(clock.banks[seat]), 60)
    return options.words("clock.resting", time=f"{minutes}:{seconds:02}")


def here_buttons(match: PublicMatch, options: RenderOptions) -> list[Button]:
    """Return the button with which the second player of an event's game, who cannot move yet, shows that they came."""
    if not set(match.unheard_from) - {match.clock.runner}:
        return []
    return [button(match, options.words("button.here"), Action.HERE, style="success")]


def first_move_deadline(match: PublicMatch, options: RenderOptions) -> str:
    when = countdown(match)
    if not match.terms.organised:
        return options.words("clock.daily_unless" if match.has_open_pace else "clock.first_move", when=when)
    if here_buttons(match, options):
        second_player = options.person(match, 1 - match.clock.runner, SHORT_NAME)
        return options.words("clock.forfeit_or_here", when=when, name=second_player)
    return options.words("clock.forfeit", when=when)


def absences(match: PublicMatch, options: RenderOptions) -> str:
    """Say who is away, and until when. That does nothing to a fast or live game, so its table is silent."""
    if match.playing and match.clock.is_quick:
        return ""
    return lines(
        *[
            options.words("away.until", name=options.person(match, number, SHORT_NAME), date=date(seat.away_until))
            for number, seat in enumerate(match.seats)
            if seat.away_until
        ]
    )


def season_deadline(match: PublicMatch, options: RenderOptions) -> str | None:
    """Say when a league game's season ends, and how much time each player has used."""
    if match.terms.closes_at is None:
        return None
    used = []
    for number, seconds in enumerate(match.clock.used):
        hours, rest = divmod(int(seconds), HOUR)
        name = options.person(match, number, SHORT_NAME)
        used.append(options.words("clock.used", name=name, hours=hours, minutes=f"{rest // MINUTE:02}"))
    return options.words("clock.closes", when=time_left(match.terms.closes_at), used=" · ".join(used))

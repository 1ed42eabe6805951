"""The announcement of the day's puzzles, and its setting."""

from collections.abc import Sequence
from datetime import date

from bot.features.training.buttons import TrainingAction
from bot.features.training.puzzle_screens import effort, puzzle_buttons
from bot.features.training.tries import Solver, end_of
from bot.locales import Words
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.screen import Screen, button, compose, lines, time_left
from rules_engine.puzzles.collection import GAME_NAMES

MAX_RESULTS = 10
"""How many of each game's latest results are shown."""


def announcement(day: date, solvers: Sequence[Solver], options: RenderOptions) -> Screen:
    """Draw the day's announcement. Its first block stays the same all day."""
    heading = options.words("puzzle.daily", day=day.isoformat(), when=countdown_to_end_of(day))
    results = [_results(game, [each for each in solvers if each.game == game], options) for game in GAME_NAMES]
    return compose([heading, *results], [puzzle_buttons(options)])


def countdown_to_end_of(day: date) -> str:
    """Return the part of an announcement's heading that is the same in every language."""
    return time_left(end_of(day))


def _results(game: str, solvers: Sequence[Solver], options: RenderOptions) -> str:
    if not solvers:
        return ""
    words = options.words
    shared = [_result(each, options) for each in solvers if each.name is not None]
    earlier = len(shared) - MAX_RESULTS
    return lines(
        words("puzzle.solvers", game=words(f"{game}.name"), count=len(solvers)),
        words("puzzle.earlier_results", count=earlier) if earlier > 0 else None,
        *shared[-MAX_RESULTS:],
    )


def _result(solver: Solver, options: RenderOptions) -> str:
    name = options.called(solver.name or "", SHORT_NAME)
    record = solver.record
    return options.styled("puzzle.result", name=name, effort=effort(record, options), streak=record.streak)


def setting(channel_id: int | None, stopped_by: str | None, words: Words) -> Screen:
    """Draw the section of `/settings`. `stopped_by` is why the bot turned the daily post off."""
    turn_on = button(None, words("button.daily_on"), TrainingAction.DAILY, argument=True)
    if channel_id:
        turn_off = button(None, words("button.daily_off"), TrainingAction.DAILY, argument=False)
        return [words("settings.daily_in", channel=f"<#{channel_id}>"), [turn_on, turn_off]]
    why_stopped = f"settings.stopped.{stopped_by}"
    return [lines(words("settings.daily"), words(why_stopped) if why_stopped in words else None), [turn_on]]

"""The announcement of the day's puzzles, its setting, and a server's board of streaks."""

from collections.abc import Sequence
from datetime import date

from bot.features.training.buttons import TrainingAction
from bot.features.training.puzzle_screens import effort
from bot.features.training.tries import DayResults, Solver, Streak, end_of
from bot.locales import Words
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Action, PageOf
from bot.ui.screen import MAX_TEXT, Screen, button, characters, compose, lines, time_left
from rules_engine import parse, puzzles
from rules_engine.puzzles.collection import GAME_NAMES

MAX_RESULTS = 10
"""How many of each game's latest results are shown."""


def announcement(day: date, results: DayResults, options: RenderOptions) -> Screen:
    """Draw the day's announcement. If that is too long for Discord, its boards do without sprites."""
    screen = _announcement(day, results, options)
    if characters(screen) > MAX_TEXT and options.style == BoardStyle.SPRITES:
        return _announcement(day, results, options._replace(style=BoardStyle.UNICODE))
    return screen


def _announcement(day: date, results: DayResults, options: RenderOptions) -> Screen:
    words = options.words
    sharers = [options.called(name, SHORT_NAME) for name in results.yesterdays_sharers]
    if (unnamed := len(sharers) - MAX_RESULTS) > 0:
        sharers[MAX_RESULTS:] = [words("event.more", count=unnamed)]
    heading = lines(
        words("puzzle.daily", day=day.isoformat(), when=countdown_to_end_of(day)),
        words("puzzle.server_streak", count=results.streak) if results.streak else None,
        words("puzzle.yesterday", names=options.listed(sharers)) if sharers else None,
    )
    views = {game: parse(puzzles.daily(game, day).position).view(None) for game in GAME_NAMES}
    boards = [GAME_UIS[game].bare_board(view, options._replace(coordinates=False)) for game, view in views.items()]
    solvers = [_results(game, [each for each in results.solvers if each.game == game], options) for game in GAME_NAMES]
    row = [button(None, words(f"{game}.name"), TrainingAction.PUZZLE, game, "primary") for game in GAME_NAMES]
    return compose([heading, *boards, lines(*solvers)], [row])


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


def streaks(longest: Sequence[Streak], options: RenderOptions) -> Screen:
    """Draw the Puzzles page of `/leaderboard`. Equal streaks share a rank."""
    words = options.words
    listed = []
    for each in longest:
        rank = 1 + len([other for other in longest if other.days > each.days])
        listed.append(words("puzzle.leader", rank=rank, name=options.called(each.name), count=each.days))
    text = lines(words("stats.leaders", game=words("button.puzzles")), *listed, words("puzzle.how_to_be_listed"))
    ratings = [button(None, words(f"{game}.name"), Action.LEADERS, PageOf(game, 0)) for game in GAME_UIS]
    return compose(
        [text], [ratings, [button(None, words("button.todays_puzzle"), TrainingAction.PUZZLE, style="primary")]]
    )


def setting(channel_id: int | None, stopped_by: str | None, words: Words) -> Screen:
    """Draw the section of `/settings`. `stopped_by` is why the bot turned the daily post off."""
    turn_on = button(None, words("button.daily_on"), TrainingAction.DAILY, argument=True)
    if channel_id:
        turn_off = button(None, words("button.daily_off"), TrainingAction.DAILY, argument=False)
        return [words("settings.daily_in", channel=f"<#{channel_id}>"), [turn_on, turn_off]]
    why_stopped = f"settings.stopped.{stopped_by}"
    return [lines(words("settings.daily"), words(why_stopped) if why_stopped in words else None), [turn_on]]

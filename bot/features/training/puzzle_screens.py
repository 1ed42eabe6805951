"""The screens of a puzzle: the caption under its board, its hint, its solution and its shared result."""

from datetime import timedelta

from bot.features.training import advice
from bot.features.training.buttons import PuzzleId, TrainingAction
from bot.features.training.review import back_to_review
from bot.features.training.screens import latest_turn
from bot.features.training.tries import (
    MISSED_WIN,
    PUZZLE,
    Grade,
    PuzzleRecord,
    PuzzleResult,
    Try,
    TryStatus,
    day_of,
    end_of,
)
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui.games import GAME_UIS
from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, Style, button, compose, in_rows, lines, time_left
from bot.ui.table import story, table
from rules_engine import parse
from rules_engine.puzzles.collection import GAME_NAMES


def caption(status: TryStatus, scene: Scene, options: RenderOptions) -> tuple[str, list[Button]]:
    text = _task_text(status, scene, options) if scene.match.playing else _grade_text(status.tried, scene, options)
    sides_are_unclear = options.style == BoardStyle.UNICODE and not scene.match.rules.secret  # Monsters have no side.
    pieces = GAME_UIS[scene.match.game].pieces(scene, options) if sides_are_unclear else None
    return lines(text, _small_print(status, options), pieces), _buttons(status, scene.match, options)


def _task_text(status: TryStatus, scene: Scene, options: RenderOptions) -> str:
    words = options.words
    tried = status.tried
    count = tried.puzzle_count
    if any(passage.seat != scene.seat for passage in scene.passages):
        task = words("puzzle.go_on")
    elif tried.purpose == MISSED_WIN:
        task = words("puzzle.missed_goal", count=count)
    else:
        task = words("puzzle.task", goal=words(f"{tried.game}.puzzle.goal", count=count), difficulty=tried.difficulty)
    solution = advice.describe_line(parse(tried.position), tried.advice, scene, options)
    return lines(
        task,
        lines(words("puzzle.solved_already"), _theme(tried, options)) if status.has_solved else None,
        words("puzzle.solution_in_short", moves=solution) if solution else None,
    )


def _grade_text(tried: Try, scene: Scene, options: RenderOptions) -> str:
    match = scene.match
    words = options.words
    if tried.grade is None:
        return words("puzzle.ended")
    if tried.grade == Grade.RIGHT:
        return lines(words("puzzle.right"), _theme(tried, options))
    goal_is_to_win = tried.purpose == MISSED_WIN or not match.rules.secret
    if not goal_is_to_win:
        return lines(words("puzzle.too_few", count=tried.puzzle_count), *latest_turn(scene, options))
    if match.finished and match.seats[scene.seat or 0].place == 1:
        return words("puzzle.lucky")
    return lines(words("puzzle.no_win", count=tried.puzzle_count), *latest_turn(scene, options))


def _theme(tried: Try, options: RenderOptions) -> str | None:
    key = f"puzzle.theme.{tried.theme}"
    return options.words(key) if key in options.words else None


def _small_print(status: TryStatus, options: RenderOptions) -> str | None:
    """Return the lines under a daily puzzle that give the time left and the streak."""
    tried, record, now = status
    words = options.words
    if tried.purpose != PUZZLE:
        return None
    today = day_of(now)
    if record.result == PuzzleResult.SOLVED_LATE or not (record.result or tried.still_counts(now)):
        time = words("puzzle.late")
    elif tried.day == today - timedelta(1) and not record.result:
        time = words("puzzle.counts_until", when=time_left(end_of(today)))
    else:
        time = words("puzzle.day_ends", when=time_left(end_of(today)))
    return lines(time, streak_line(record.streak, options))


def streak_line(streak: int, options: RenderOptions) -> str | None:
    return options.words("puzzle.streak", count=streak) if streak else None


def _buttons(status: TryStatus, match: PublicMatch, options: RenderOptions) -> list[Button]:
    words = options.words
    tried = status.tried
    onward = _next_buttons(tried, match, options)
    if status.has_solved:
        share = _button(tried, match, words("button.share"), TrainingAction.SHARE_PUZZLE)
        other_game = puzzle_buttons(options, but=match.game) if tried.purpose == PUZZLE and not match.playing else []
        return [*onward, share, *other_game]
    try_again = _button(tried, match, words("button.try_again"), TrainingAction.RETRY_PUZZLE, "primary")
    row = [] if match.playing else [try_again]
    if status.record.result:
        return [*row, _button(tried, match, words("button.solution"), TrainingAction.GIVE_UP)]
    row += [
        _button(tried, match, words("button.hint"), TrainingAction.PUZZLE_HINT),
        _button(tried, match, words("button.give_up"), TrainingAction.GIVE_UP),
    ]
    return row if match.playing else [*row, *[each._replace(style="secondary") for each in onward]]


def _next_buttons(tried: Try, match: PublicMatch, options: RenderOptions) -> list[Button]:
    if tried.source:
        return [back_to_review(tried.source, options)]
    return [_button(tried, match, options.words("button.another"), TrainingAction.ANOTHER, "success")]


def _button(tried: Try, match: PublicMatch, label: str, action: TrainingAction, style: Style = "secondary") -> Button:
    return button(match, label, action, PuzzleId(tried.purpose, tried.game, tried.task), style)


def puzzle_buttons(options: RenderOptions, but: str | None = None) -> list[Button]:
    """Return a button for each game's daily puzzle."""
    return [
        button(None, options.words("puzzle.of", game=options.words(f"{game}.name")), TrainingAction.PUZZLE, game)
        for game in GAME_NAMES
        if game != but
    ]


def hint(scene: Scene, move: str, options: RenderOptions, went_back: bool) -> str:
    """Name the piece or card that makes `move`. With `went_back`, first say why the person's moves were undone."""
    piece = GAME_UIS[scene.match.game].mover(scene, options, move)
    text = options.styled("puzzle.hint_next" if scene.mid_turn else "puzzle.hint", piece=piece)
    return lines(options.words("puzzle.went_back") if went_back else None, text)


def confirm_giving_up(match: PublicMatch, streak: int, options: RenderOptions) -> Screen:
    words = options.words
    keep_trying = button(match, words("button.keep_trying"), Action.HAND, style="primary")
    give_up = button(match, words("button.confirm_give_up"), TrainingAction.CONFIRM_GIVE_UP, style="danger")
    return compose([words("puzzle.streak_at_stake", count=streak)], [[keep_trying, give_up]])


def solution(tried: Try, first: Scene, solved: Scene, options: RenderOptions) -> Screen:
    """Draw the puzzle's `first` position, and under it the turns of `solved`, which has the solution played."""
    match = solved.match
    parts = [f"> {line}" for line in story.narrate(solved.passages, solved, options)]
    foot = lines(options.words("puzzle.solution"), *parts, _theme(tried, options))
    play_it = _button(tried, match, options.words("button.play_it"), TrainingAction.RETRY_PUZZLE)
    return compose(table.advice_texts(first, options, foot), in_rows([play_it, *_next_buttons(tried, match, options)]))


def effort(record: PuzzleRecord, options: RenderOptions) -> str:
    """Describe what the puzzle took, as in "in 2 tries, with a hint"."""
    tries = options.words("puzzle.tries", count=record.wrong_tries + 1)
    return options.words("puzzle.with_a_hint", tries=tries) if record.hinted else tries


def shared_result(name: str, status: TryStatus, options: RenderOptions) -> Screen:
    """Draw a result for everyone to see. It gives away nothing of the position."""
    words = options.words
    tried, record, _ = status
    day = tried.day.isoformat() if tried.purpose == PUZZLE else None
    game = words(f"{tried.game}.name")
    puzzle = words(f"puzzle.named.{tried.purpose}", game=game, day=day, difficulty=tried.difficulty)
    key = "puzzle.shared" if record.is_solved else "puzzle.shared_after_help"
    text = words(key, name=options.called(name), puzzle=puzzle, effort=effort(record, options))
    late = words("puzzle.late") if record.result == PuzzleResult.SOLVED_LATE else None
    label = words("button.try_it" if tried.purpose == PUZZLE else "button.todays_puzzle")
    play = button(None, label, TrainingAction.PUZZLE, tried.game, "primary")
    return compose([lines(text, late, streak_line(record.streak, options))], [[play]])

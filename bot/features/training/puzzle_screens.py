"""What a puzzle adds to the table, its solution, and its shared result."""

from datetime import timedelta
from typing import NamedTuple

from bot.features.training import advice
from bot.features.training.buttons import PuzzleId, Train
from bot.features.training.review import back_to_review
from bot.features.training.screens import latest_turn
from bot.features.training.tries import (
    EXTRA,
    MISSED_WIN,
    PUZZLE,
    Grade,
    PuzzleRecord,
    PuzzleResult,
    Try,
    day_of,
    end_of,
)
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui.games import FACES
from bot.ui.options import BoardStyle, Look
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, Style, button, compose, in_rows, lines, time_left
from bot.ui.table import story, table
from rules_engine.puzzles.collection import GAME_NAMES


class Standing(NamedTuple):
    """A try at a puzzle, with how its person stands at that puzzle at the time `now`."""

    tried: Try
    record: PuzzleRecord
    now: float

    @property
    def has_solved(self) -> bool:
        """In this try, or an earlier one."""
        return self.tried.grade == Grade.RIGHT or self.record.is_solved


def caption(standing: Standing, scene: Scene, look: Look) -> tuple[str, list[Button]]:
    told = _task(standing, scene, look) if scene.match.playing else _grade(standing.tried, scene, look)
    sides_are_unclear = look.style == BoardStyle.UNICODE and not scene.match.rules.secret  # Monsters have no side.
    pieces = FACES[scene.match.game].pieces(scene, look) if sides_are_unclear else None
    return lines(told, _small_print(standing, look), pieces), _buttons(standing, scene.match, look)


def _task(standing: Standing, scene: Scene, look: Look) -> str:
    """What there is to do."""
    words = look.words
    tried = standing.tried
    count = tried.puzzle_count
    if any(passage.seat != scene.seat for passage in scene.passages):
        task = words("puzzle.go_on")
    elif tried.purpose == MISSED_WIN:
        task = words("puzzle.missed_goal", count=count)
    else:
        task = words("puzzle.task", goal=words(f"{tried.game}.puzzle.goal", count=count), difficulty=tried.difficulty)
    solution = advice.in_short(tried, scene, look)
    return lines(
        task,
        lines(words("puzzle.solved_already"), _theme(tried, look)) if standing.has_solved else None,
        words("puzzle.solution_in_short", moves=solution) if solution else None,
    )


def _grade(tried: Try, scene: Scene, look: Look) -> str:
    """How the try went."""
    match = scene.match
    words = look.words
    if tried.grade is None:
        return words("puzzle.ended")
    if tried.grade == Grade.RIGHT:
        return lines(words("puzzle.right"), _theme(tried, look))
    goal_is_to_win = tried.purpose == MISSED_WIN or not match.rules.secret
    if not goal_is_to_win:
        return lines(words("puzzle.too_few", count=tried.puzzle_count), *latest_turn(scene, look))
    if match.finished and match.seats[scene.seat or 0].place == 1:
        return words("puzzle.lucky")
    return lines(words("puzzle.no_win", count=tried.puzzle_count), *latest_turn(scene, look))


def _theme(tried: Try, look: Look) -> str | None:
    key = f"puzzle.theme.{tried.theme}"
    return look.words(key) if key in look.words else None


def _small_print(standing: Standing, look: Look) -> str | None:
    """For a day's puzzle: the streak, and how long there is."""
    tried, record, now = standing
    words = look.words
    if tried.purpose != PUZZLE:
        return None
    today = day_of(now)
    if record.result == PuzzleResult.SOLVED_LATE or not (record.result or tried.still_counts(now)):
        time = words("puzzle.late")
    elif tried.day == today - timedelta(1) and not record.result:
        time = words("puzzle.counts_until", when=time_left(end_of(today)))
    else:
        time = words("puzzle.day_ends", when=time_left(end_of(today)))
    return lines(time, streak_line(record.streak, look))


def streak_line(streak: int, look: Look) -> str | None:
    return look.words("puzzle.streak", count=streak) if streak else None


def in_stats(solved: int, streak: int, look: Look) -> str:
    return lines(look.words("puzzle.in_stats", count=solved), streak_line(streak, look))


def _buttons(standing: Standing, match: PublicMatch, look: Look) -> list[Button]:
    words = look.words
    tried = standing.tried
    onward = _onward(tried, match, look)
    if standing.has_solved:
        share = _button(tried, match, words("button.share"), Train.SHARE_PUZZLE)
        other_game = puzzle_buttons(look, but=match.game) if tried.purpose == PUZZLE and not match.playing else []
        return [*onward, share, *other_game]
    row = [] if match.playing else [_button(tried, match, words("button.try_again"), Train.RETRY_PUZZLE, "primary")]
    if standing.record.result:
        return [*row, _button(tried, match, words("button.solution"), Train.GIVE_UP)]
    row += [
        _button(tried, match, words("button.hint"), Train.PUZZLE_HINT),
        _button(tried, match, words("button.give_up"), Train.GIVE_UP),
    ]
    return row if match.playing else [*row, *[each._replace(style="secondary") for each in onward]]


def _onward(tried: Try, match: PublicMatch, look: Look) -> list[Button]:
    if tried.source:
        return [back_to_review(tried.source, look)]
    return [_button(tried, match, look.words("button.another"), Train.ANOTHER, "success")]


def _button(tried: Try, match: PublicMatch, label: str, action: Train, style: Style = "secondary") -> Button:
    return button(match, label, action, PuzzleId(tried.purpose, tried.game, tried.task), style)


def puzzle_buttons(look: Look, but: str | None = None) -> list[Button]:
    """One for the day's puzzle of each game."""
    return [
        button(None, look.words("puzzle.of", game=look.words(f"{game}.name")), Train.PUZZLE, game)
        for game in GAME_NAMES
        if game != but
    ]


def hint(scene: Scene, move: str, look: Look, went_back: bool = False) -> str:
    """What makes `move`. With `went_back`, it first says why the person's own moves have gone."""
    piece = FACES[scene.match.game].mover(scene, look, move)
    told = look.styled("puzzle.hint_next" if scene.mid_turn else "puzzle.hint", piece=piece)
    return lines(look.words("puzzle.went_back") if went_back else None, told)


def confirm_giving_up(match: PublicMatch, streak: int, look: Look) -> Screen:
    words = look.words
    keep_trying = button(match, words("button.keep_trying"), Action.HAND, style="primary")
    give_up = button(match, words("button.confirm_give_up"), Train.CONFIRM_GIVE_UP, style="danger")
    return compose([words("puzzle.streak_at_stake", count=streak)], [[keep_trying, give_up]])


def solution(tried: Try, first: Scene, solved: Scene, look: Look) -> Screen:
    """The puzzle's `first` position, and under it the turns of `solved`, which is its solution played through."""
    match = solved.match
    told = [f"> {line}" for line in story.narrate(solved.passages, solved, look)]
    foot = lines(look.words("puzzle.solution"), *told, _theme(tried, look))
    row = [_button(tried, match, look.words("button.play_it"), Train.RETRY_PUZZLE), *_onward(tried, match, look)]
    return compose(table.advised(first, look, foot), in_rows(row))


def effort(record: PuzzleRecord, look: Look) -> str:
    """As in "in 2 tries, with a hint"."""
    tries = look.words("puzzle.tries", count=record.wrong_tries + 1)
    return look.words("puzzle.with_a_hint", tries=tries) if record.hinted else tries


def shared_result(name: str, standing: Standing, look: Look) -> Screen:
    """For everyone to see, so it says nothing of the position."""
    words = look.words
    tried, record, _ = standing
    day = tried.day.isoformat() if tried.purpose == PUZZLE else None
    puzzle = words(
        f"puzzle.named.{tried.purpose}", game=words(f"{tried.game}.name"), day=day, difficulty=tried.difficulty
    )
    key = "puzzle.shared" if record.is_solved else "puzzle.shared_after_help"
    text = words(key, name=look.called(name), puzzle=puzzle, effort=effort(record, look))
    late = words("puzzle.late") if record.result == PuzzleResult.SOLVED_LATE else None
    label = words("button.todays_puzzle" if tried.purpose in (EXTRA, MISSED_WIN) else "button.try_it")
    play = button(None, label, Train.PUZZLE, tried.game, "primary")
    return compose([lines(text, late, streak_line(record.streak, look))], [[play]])

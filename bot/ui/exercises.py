"""What a lesson or a puzzle adds to the table: its task, its grade and its buttons."""

from collections.abc import Sequence
from datetime import date

from bot.matches.exercises import PuzzleRecord, PuzzleResult, lesson_of, puzzle_of
from bot.matches.kinds import Grade, Purpose
from bot.matches.match import Match
from bot.matches.scene import Scene
from bot.ui import story
from bot.ui.arguments import GameChoice, LessonStep, PracticeChoice
from bot.ui.look import Look
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, button, compose, free_button, lines
from rules_engine import lessons
from rules_engine.ai import Level
from rules_engine.puzzles.collection import GAME_NAMES


def task(scene: Scene, look: Look) -> str:
    """What there is to do."""
    match = scene.match
    words = look.words
    if match.purpose == Purpose.LESSON:
        told = words(f"{match.game}.learn.{lesson_of(match).name}")
        return words("learn.task", number=match.task + 1, last=len(lessons.LESSONS[match.game]), task=told)
    if any(passage.seat != scene.seat for passage in scene.passages):
        return words("puzzle.go_on")
    puzzle = puzzle_of(match)
    goal = words(f"{match.game}.puzzle.goal", count=puzzle.count)
    return words("puzzle.task", goal=goal, difficulty=puzzle.difficulty)


def grade(scene: Scene, look: Look) -> str:
    """How the try went."""
    match = scene.match
    words = look.words
    if match.grade is None:
        return words("puzzle.ended")
    if match.purpose == Purpose.LESSON and match.grade == Grade.RIGHT:
        return words("learn.right", told=words(f"{match.game}.learnt.{lesson_of(match).name}"))
    if match.purpose == Purpose.LESSON:
        return lines(words("learn.wrong"), *_latest_turn(scene, look))
    if match.grade == Grade.RIGHT:
        return words("puzzle.right")
    won_anyway = match.finished and match.seats[scene.seat or 0].place == 1
    if won_anyway and not match.rules.secret:
        return words("puzzle.lucky")
    return lines(words(f"{match.game}.puzzle.wrong", count=puzzle_of(match).count), *_latest_turn(scene, look))


def _latest_turn(scene: Scene, look: Look) -> list[str]:
    return [f"-# {line}" for line in story.narrate(scene.passages[-1:], scene, look)]


def record_line(record: PuzzleRecord, look: Look) -> str | None:
    late = look.words("puzzle.late") if record.result == PuzzleResult.SOLVED_LATE else None
    return lines(late, look.words("puzzle.streak", count=record.streak) if record.streak else None) or None


def buttons(match: Match, look: Look) -> list[Button]:
    """They stand where a game has Hint and More, or its ending's buttons."""
    return _lesson_buttons(match, look) if match.purpose == Purpose.LESSON else _puzzle_buttons(match, look)


def _lesson_buttons(match: Match, look: Look) -> list[Button]:
    words = look.words
    if match.playing:
        return []
    if match.grade != Grade.RIGHT:
        return [free_button(words("button.try_again"), Action.LEARN, LessonStep(match.game, match.task), "primary")]
    if match.task + 1 < len(lessons.LESSONS[match.game]):
        return [free_button(words("button.next"), Action.LEARN, LessonStep(match.game, match.task + 1), "primary")]
    return [free_button(words("button.play_easy"), Action.PRACTICE, PracticeChoice(match.game, Level.EASY), "success")]


def _puzzle_buttons(match: Match, look: Look) -> list[Button]:
    words = look.words
    give_up = button(match, words("button.give_up"), Action.GIVE_UP)
    if match.playing:
        return [give_up]
    if match.grade == Grade.RIGHT:
        share = button(match, words("button.share"), Action.SHARE_PUZZLE, style="primary")
        return [share, *_other_puzzles(match.game, look)]
    return [button(match, words("button.try_again"), Action.RETRY_PUZZLE, style="primary"), give_up]


def _other_puzzles(game: str | None, look: Look) -> list[Button]:
    return [
        free_button(look.words("puzzle.of", game=look.words(f"{other}.name")), Action.PUZZLE, GameChoice(other))
        for other in GAME_NAMES
        if other != game
    ]


def solution(around_board: Sequence[str], solved: Scene, look: Look) -> Screen:
    """The puzzle's first position, and under it the turns of `solved`, which is its solution played through."""
    told = [f"> {line}" for line in story.narrate(solved.passages, solved, look)]
    again = button(solved.match, look.words("button.play_it"), Action.RETRY_PUZZLE)
    return compose([*around_board, lines(look.words("puzzle.solution"), *told)], [[again]])


def shared_result(name: str, game: str, day: date, record: PuzzleRecord, look: Look) -> Screen:
    """For everyone to see, so it says nothing of the position."""
    words = look.words
    key = "puzzle.shared_after_help" if record.result == PuzzleResult.GIVEN_UP else "puzzle.shared"
    tries = record.wrong_tries + 1
    text = words(key, name=look.called(name), game=words(f"{game}.name"), day=day.isoformat(), count=tries)
    play = free_button(words("button.try_it"), Action.PUZZLE, GameChoice(game), "primary")
    return compose([lines(text, record_line(record, look))], [[play]])


def daily_post(day: date, look: Look) -> Screen:
    return compose([look.words("puzzle.daily", day=day.isoformat())], [_other_puzzles(None, look)])

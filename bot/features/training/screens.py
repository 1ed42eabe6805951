"""What a lesson or a puzzle adds to the table, and the ways to one."""

from collections.abc import Sequence
from datetime import date

from bot.features.training.buttons import LessonStep, Train
from bot.features.training.tries import LESSON, Grade, PuzzleRecord, PuzzleResult, Try
from bot.locales import Words
from bot.matches.scene import PublicMatch, Scene
from bot.ui import story
from bot.ui.add_on import AddOn, HelpPage
from bot.ui.arguments import PageOf, PracticeChoice
from bot.ui.look import Look
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, button, compose, lines
from rules_engine import lessons
from rules_engine.ai import Level
from rules_engine.puzzles.collection import GAME_NAMES


class WaysIn(AddOn):
    """Learn and Puzzle, on the `/play` panel and in `/help`."""

    def ways_to_play_alone(self, ways: dict[str, Button], words: Words) -> dict[str, Button]:
        learn = button(None, words("button.learn"), Train.LEARN, LessonStep(None), "success")
        return {"learn": learn, **ways, "puzzle": button(None, words("button.puzzle"), Train.PUZZLE)}

    def help_page(self, page: HelpPage, words: Words) -> HelpPage:
        rows = dict(page.rows)
        for game in lessons.LESSONS:
            learn = button(None, rows[game][0].label, Train.LEARN, LessonStep(game), "primary")
            rows[game] = [learn, button(None, words("help.rules"), Action.PAGE, PageOf(game, 0))]
        first, *others = page.commands
        commands = [f"{first} · {words('puzzle.in_help')}", *others]
        return HelpPage(lines(page.title, words("learn.in_help")), commands, rows)


def caption(tried: Try, scene: Scene, look: Look) -> tuple[str, list[Button]]:
    match = scene.match
    told = _task(tried, scene, look) if match.playing else _grade(tried, scene, look)
    return told, (_lesson_buttons if match.purpose == LESSON else _puzzle_buttons)(tried, match, look)


def _task(tried: Try, scene: Scene, look: Look) -> str:
    """What there is to do."""
    match = scene.match
    words = look.words
    if match.purpose == LESSON:
        told = words(f"{match.game}.learn.{tried.lesson.name}")
        return words("learn.task", number=tried.task + 1, last=len(lessons.LESSONS[match.game]), task=told)
    if any(passage.seat != scene.seat for passage in scene.passages):
        return words("puzzle.go_on")
    puzzle = tried.puzzle
    goal = words(f"{match.game}.puzzle.goal", count=puzzle.count)
    return words("puzzle.task", goal=goal, difficulty=puzzle.difficulty)


def _grade(tried: Try, scene: Scene, look: Look) -> str:
    """How the try went."""
    match = scene.match
    words = look.words
    if tried.grade is None:
        return words("puzzle.ended")
    if match.purpose == LESSON and tried.grade == Grade.RIGHT:
        return look.styled("learn.right", told=words(f"{match.game}.learnt.{tried.lesson.name}"))
    if match.purpose == LESSON:
        return lines(words("learn.wrong"), *_latest_turn(scene, look))
    if tried.grade == Grade.RIGHT:
        return words("puzzle.right")
    won_anyway = match.finished and match.seats[scene.seat or 0].place == 1
    if won_anyway and not match.rules.secret:
        return words("puzzle.lucky")
    return lines(words(f"{match.game}.puzzle.wrong", count=tried.puzzle.count), *_latest_turn(scene, look))


def _latest_turn(scene: Scene, look: Look) -> list[str]:
    return [f"-# {line}" for line in story.narrate(scene.passages[-1:], scene, look)]


def record_line(record: PuzzleRecord, look: Look) -> str | None:
    late = look.words("puzzle.late") if record.result == PuzzleResult.SOLVED_LATE else None
    return lines(late, look.words("puzzle.streak", count=record.streak) if record.streak else None) or None


def in_stats(solved: int, streak: int, look: Look) -> str:
    return lines(
        look.words("puzzle.in_stats", count=solved), look.words("puzzle.streak", count=streak) if streak else None
    )


def _lesson_buttons(tried: Try, match: PublicMatch, look: Look) -> list[Button]:
    words = look.words
    if match.playing:
        return []
    if tried.grade != Grade.RIGHT:
        return [button(None, words("button.try_again"), Train.LEARN, LessonStep(match.game, tried.task), "primary")]
    if tried.task + 1 < len(lessons.LESSONS[match.game]):
        return [button(None, words("button.next"), Train.LEARN, LessonStep(match.game, tried.task + 1), "primary")]
    return [button(None, words("button.play_easy"), Action.PRACTICE, PracticeChoice(match.game, Level.EASY), "success")]


def _puzzle_buttons(tried: Try, match: PublicMatch, look: Look) -> list[Button]:
    words = look.words
    give_up = button(match, words("button.give_up"), Train.GIVE_UP)
    if match.playing:
        return [give_up]
    if tried.grade == Grade.RIGHT:
        share = button(match, words("button.share"), Train.SHARE_PUZZLE, style="primary")
        return [share, *_other_puzzles(match.game, look)]
    return [button(match, words("button.try_again"), Train.RETRY_PUZZLE, style="primary"), give_up]


def _other_puzzles(game: str | None, look: Look) -> list[Button]:
    return [
        button(None, look.words("puzzle.of", game=look.words(f"{other}.name")), Train.PUZZLE, other)
        for other in GAME_NAMES
        if other != game
    ]


def solution(around_board: Sequence[str], solved: Scene, look: Look) -> Screen:
    """The puzzle's first position, and under it the turns of `solved`, which is its solution played through."""
    told = [f"> {line}" for line in story.narrate(solved.passages, solved, look)]
    again = button(solved.match, look.words("button.play_it"), Train.RETRY_PUZZLE)
    return compose([*around_board, lines(look.words("puzzle.solution"), *told)], [[again]])


def shared_result(name: str, tried: Try, record: PuzzleRecord, look: Look) -> Screen:
    """For everyone to see, so it says nothing of the position."""
    words = look.words
    key = "puzzle.shared_after_help" if record.result == PuzzleResult.GIVEN_UP else "puzzle.shared"
    tries = record.wrong_tries + 1
    text = words(key, name=look.called(name), game=words(f"{tried.game}.name"), day=tried.day.isoformat(), count=tries)
    play = button(None, words("button.try_it"), Train.PUZZLE, tried.game, "primary")
    return compose([lines(text, record_line(record, look))], [[play]])


def daily_post(day: date, look: Look) -> Screen:
    return compose([look.words("puzzle.daily", day=day.isoformat())], [_other_puzzles(None, look)])


def daily_setting(channel_id: int | None, stopped_by: str | None, words: Words) -> Screen:
    """The section of `/settings`. `stopped_by` is why the bot turned the daily post off."""
    turn_on = button(None, words("button.daily_on"), Train.DAILY, argument=True)
    if channel_id:
        turn_off = button(None, words("button.daily_off"), Train.DAILY, argument=False)
        return [words("settings.daily_in", channel=f"<#{channel_id}>"), [turn_on, turn_off]]
    why_stopped = f"settings.stopped.{stopped_by}"
    return [lines(words("settings.daily"), words(why_stopped) if why_stopped in words else None), [turn_on]]

"""The caption under a lesson's board, and the buttons that lead to lessons and puzzles."""

from bot.feature import Feature
from bot.features.training.buttons import LessonStep, TrainingAction
from bot.features.training.tries import Grade, Try
from bot.locales import Words
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui import links
from bot.ui.games import GAME_UIS
from bot.ui.menus.help_pages import HelpPage
from bot.ui.options import RenderOptions
from bot.ui.routes import Action, PageOf, PracticeChoice
from bot.ui.screen import Button, button, lines
from bot.ui.table import story
from rules_engine import lessons
from rules_engine.ai import Level


class TrainingButtons(Feature):
    """Adds the ways to lessons and puzzles to the core's screens, such as the `/play` panel and `/help`."""

    def play_panel_buttons(self, buttons: list[Button], words: Words) -> list[Button]:
        learn = button(None, words("button.learn"), TrainingAction.LEARN, LessonStep(None), "success")
        return [learn, *buttons, button(None, words("button.puzzle"), TrainingAction.PUZZLE)]

    def hello_buttons(self, words: Words) -> list[Button]:
        return [button(None, words("button.daily_here"), TrainingAction.DAILY_HERE)]

    def leaderboard_buttons(self, words: Words) -> list[Button]:
        return [button(None, words("button.puzzles"), TrainingAction.STREAKS)]

    def newcomer_buttons(self, game: str, words: Words) -> list[Button]:
        return [button(None, words("button.learn"), TrainingAction.LEARN, LessonStep(game), "success")]

    def help_page(self, page: HelpPage, words: Words) -> HelpPage:
        rows = dict(page.rows)
        for game in lessons.LESSONS:
            learn = button(None, rows[game][0].label, TrainingAction.LEARN, LessonStep(game), "primary")
            rows[game] = [learn, button(None, words("help.rules"), Action.PAGE, PageOf(game, 0))]
        first, *others = page.commands
        commands = [f"{first} · {words('puzzle.in_help')}", *others]
        return HelpPage(lines(page.title, words("learn.in_help")), commands, rows)


def lesson_caption(
    tried: Try, waiting: PublicMatch | None, scene: Scene, options: RenderOptions
) -> tuple[str, list[Button]]:
    """Write what is under a lesson's board. `waiting` is the person's game of that kind, to follow the last lesson."""
    text = lines(_describe_progress(tried, scene, options), GAME_UIS[tried.game].pieces(scene, options))
    return text, _buttons(tried, scene.match, waiting, options)


def _describe_progress(tried: Try, scene: Scene, options: RenderOptions) -> str:
    words = options.words
    game = tried.game
    name = tried.lesson.name
    if scene.match.playing:
        task = options.styled(f"{game}.learn.{name}")
        return words("learn.task", number=tried.task + 1, last=len(lessons.LESSONS[game]), task=task)
    if tried.grade == Grade.RIGHT:
        cards_moved = latest_turn(scene, options) if scene.match.rules.secret else []  # The board does not show them.
        return lines(*cards_moved, options.styled("learn.right", told=words(f"{game}.learnt.{name}")))
    if tried.grade == Grade.WRONG:
        return lines(words("learn.wrong"), options.styled(f"{game}.why_wrong.{name}"), *latest_turn(scene, options))
    return words("puzzle.ended")


def latest_turn(scene: Scene, options: RenderOptions) -> list[str]:
    return [f"-# {line}" for line in story.narrate(scene.passages[-1:], scene, options)]


def _buttons(tried: Try, match: PublicMatch, waiting: PublicMatch | None, options: RenderOptions) -> list[Button]:
    words = options.words
    if match.playing:
        return []
    label, number = ("button.next", tried.task + 1) if tried.grade == Grade.RIGHT else ("button.try_again", tried.task)
    if number < len(lessons.LESSONS[match.game]):
        return [button(None, words(label), TrainingAction.LEARN, LessonStep(match.game, number), "primary")]
    if waiting and waiting.posted.table_id:
        table = links.link_to_message(waiting.place, waiting.posted.table_id)
        return [button(None, words("button.to_my_game"), Action.GAMES)._replace(url=table)]
    in_the_lessons_seat = PracticeChoice(match.game, Level.EASY, goes_first=True)
    return [button(None, words("button.play_easy"), Action.PRACTICE, in_the_lessons_seat, "success")]

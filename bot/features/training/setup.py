"""The feature's entry point, which `client.py` lists."""

from bot.cogs.base import Cog
from bot.feature import Feature
from bot.features.training.announcements import Announcements
from bot.features.training.daily_cog import DailyPost
from bot.features.training.exercise_cog import Exercising
from bot.features.training.exercises import Exercises
from bot.features.training.explore_cog import Exploring
from bot.features.training.puzzle_cog import Puzzling
from bot.features.training.review import ReviewButton
from bot.features.training.review_cog import Reviewing
from bot.features.training.screens import TrainingButtons
from bot.services import Services


def setup(services: Services) -> list[Cog | Feature]:
    """Build lessons, puzzles, reviews and Explore.

    `Exercises` has the rules of a try. `Exercising` has `/learn` and answers moves, `Puzzling` has `/puzzle`,
    `Reviewing` reviews a game, and `Exploring` runs a person's own board. `DailyPost` posts the day's puzzles, and
    `Announcements` keeps that post current. `TrainingButtons` and `ReviewButton` add buttons to the core's screens.
    """
    exercises = Exercises(services)
    announcements = Announcements(services)
    return [
        announcements,
        DailyPost(services, announcements),
        Exercising(services, exercises, announcements),
        Puzzling(services, exercises, announcements),
        Reviewing(services, exercises),
        Exploring(services),
        TrainingButtons(),
        ReviewButton(),
    ]

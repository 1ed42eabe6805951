"""The feature's cogs. Each tells the core, as it is made, what it adds."""

from bot.features.training.daily_cog import DailyPost
from bot.features.training.exercise_cog import Exercising
from bot.features.training.puzzle_cog import Puzzling
from bot.features.training.review_cog import Reviewing

COGS = (DailyPost, Exercising, Puzzling, Reviewing)

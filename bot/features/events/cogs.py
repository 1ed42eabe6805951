"""The feature's cogs. Each tells the core, as it is made, what it adds."""

from bot.features.events.entering_cog import Entering
from bot.features.events.organising_cog import Organising

COGS = (Organising, Entering)

"""The base class of the parts of `Delivery`."""

from typing import NamedTuple

import discord

from bot.delivery.styles import Styles
from bot.feature import Feature
from bot.gateway.budget import Budget
from bot.gateway.tokens import Tokens
from bot.matches.service import Matches
from bot.runtime.scheduler import Scheduler


class Common(NamedTuple):
    """What all the parts work with."""

    client: discord.Client
    matches: Matches
    scheduler: Scheduler
    styles: Styles
    budget: Budget
    tokens: Tokens
    features: list[Feature]


class Part:
    """A base class that exposes what is common as its own attributes."""

    def __init__(self, common: Common) -> None:
        self._client, self._matches, self._scheduler, self._styles, self._budget, self._tokens, self._features = common
        self._db = common.matches.db
        self._clock = common.scheduler.clock

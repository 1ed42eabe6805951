"""What goes wrong between the bot and Discord."""

import time
from collections import Counter
from random import Random

from tests.loopback import Discord, Fault, Interaction, Request

# The share of requests that are delayed.
CALM = 0
STORM = 0.08
SQUALL = 0.5

LONGEST_DELAY = 0.3
FAILING_THREADS = 0.25
"""The share of requests for a thread that get a 5xx. There are few, so the usual share would hit none."""
FAILING_ANNOUNCEMENTS = 0.6
"""The same for a post of the day's puzzles."""


def _is_an_announcement(request: Request) -> bool:
    return request.route == "POST channels/*/messages" and str(request.body).count(":puzzle:") > 1


class Weather:
    """Delays or fails some of the requests to the loopback Discord."""

    def __init__(self, discord: Discord, rng: Random, figures: Counter[str]) -> None:
        self.level: float = CALM
        self.spoiled: set[Interaction] = set()
        """Those with a request that got a 5xx, so that the bot cannot know what became of it."""
        self.unconfirmed_threads: list[int] = []
        """The places in `discord.threads` of those that were made for a request that got a 5xx."""
        self.last_request_at = 0.0
        """When Discord last admitted a request with the bot's token."""
        self._discord = discord
        self._rng = rng
        self._figures = figures
        self._held: set[Interaction] = set()
        discord.fault = self._fault

    def hold(self, interaction: Interaction) -> None:
        """Delay its response for longer than any other."""
        self._held.add(interaction)

    def _fault(self, request: Request) -> Fault | None:
        """Logging in is spared: a bot that cannot reach Discord at its start is meant to exit."""
        rng = self._rng
        if request.by_bot_token:
            self.last_request_at = time.time()
        if request.interaction in self._held:
            self._held.remove(request.interaction)
            return Fault(before=3 * LONGEST_DELAY)
        if self.level == CALM or (request.by_bot_token and "channels/" not in request.route):
            return None
        if self.level == STORM and request.interaction and rng.random() < 0.002:
            self._figures["dropped gateway connections"] += 1
            self._discord.gateway.drop(rng.choices(["cut", "close", "reconnect", "invalidate"], [10, 10, 10, 1])[0])
        if request.route == "POST channels/*/threads" and rng.random() < FAILING_THREADS:
            return self._fail_thread()
        if _is_an_announcement(request) and rng.random() < FAILING_ANNOUNCEMENTS:
            self._figures["5xx replies to the day's announcement"] += 1
            return Fault(status=503, applied=rng.random() < 0.5)
        if rng.random() < self.level:
            self._figures["delayed requests"] += 1
            delay = rng.uniform(0, LONGEST_DELAY)
            return Fault(before=delay) if rng.random() < 0.6 else Fault(after=delay)
        if rng.random() < 0.01:
            self._figures["429 replies"] += 1
            return Fault(status=429, retry_after=rng.uniform(0, LONGEST_DELAY))
        if rng.random() < 0.005:
            self._figures["5xx replies"] += 1
            if request.interaction:
                self.spoiled.add(request.interaction)
            return Fault(status=rng.choice([500, 502, 503, 504]), applied=rng.random() < 0.5)
        return None

    def _fail_thread(self) -> Fault:
        self._figures["5xx replies to a request for a thread"] += 1
        applied = self._rng.random() < 0.6
        if applied:
            self.unconfirmed_threads.append(len(self._discord.threads))
        return Fault(status=self._rng.choice([502, 503]), applied=applied)

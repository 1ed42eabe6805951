"""Tracking whether players can reach the bot, and since when. Every loss on time waits for this check.

Discord's API can be down while its gateway stays up. Taps then fail, and the bot finds out only by probing the API.
"""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable

from bot.runtime.scheduler import Scheduler
from bot.runtime.time import NEVER

PROBE_TIMEOUT_SECONDS = 3
PROBE_INTERVAL_SECONDS = 60
OUTAGE_NOTICED_WITHIN_SECONDS = PROBE_INTERVAL_SECONDS + PROBE_TIMEOUT_SECONDS
PROBE_INTERVAL_WHILE_DOWN_SECONDS = 2
"""The probe does not back off, since it is what tells the clocks and the tables that an outage is over."""


class Availability:
    """Records the outages of each shard. Its times are on the scheduler's clock."""

    def __init__(
        self, scheduler: Scheduler, shard_count: Callable[[], int], probe: Callable[[], Awaitable[bool]]
    ) -> None:
        """Take a `probe` that makes one request with the bot's token, and returns whether Discord answered."""
        self._probing = scheduler.job("Testing Discord's API", self._send_probe)
        self._timing_out = scheduler.job("Timing the test of Discord's API", self._time_out_probe)
        self._clock = scheduler.clock
        self._shard_count = shard_count
        self._probe = probe
        self.when_lost: list[Callable[[float], None]] = []
        """Callbacks for the start of an outage. Each is given how many seconds ago it began."""
        self.when_back: list[Callable[[], None]] = []
        self.when_heard: list[Callable[[], None]] = []
        """Callbacks for when `confirms`, having returned False, is worth calling again."""
        self.api_is_down = False
        self.awaits_confirmation = False
        self._connected: set[int] = set()
        self._heard_at: dict[int, float] = {}
        """When the gateway last sent anything, by shard. It is not known on a simulated Discord."""
        self._online_since: dict[int, float] = {}
        self._offline_since: dict[int, float] = {}
        self._outages: defaultdict[int, deque[tuple[float, float]]] = defaultdict(lambda: deque(maxlen=100))
        self._last_run_ended: float | None = None
        self._answered_at = -NEVER
        self._unanswered_since: float | None = None

    # Queries

    def online_since(self, guild_id: int) -> float:
        """Return when taps from this server last began to reach the bot, or NEVER while they cannot."""
        return self._online_since.get(self._shard_of(guild_id), NEVER)

    def is_online(self, guild_id: int) -> bool:
        return self.online_since(guild_id) != NEVER

    @property
    def is_connected(self) -> bool:
        """Whether every shard is on the gateway."""
        return len(self._connected) == self._shard_count()

    @property
    def is_working(self) -> bool:
        """Whether taps from every server can reach the bot."""
        return self.is_connected and not self.api_is_down

    def seconds_lost(self, guild_id: int, since: float) -> float:
        """Return the total length of the server's outages that have ended since then.

        One may have begun a little before `since`, and not yet have been noticed.
        """
        outages = self._outages[self._shard_of(guild_id)]
        return sum(end - max(start, since - OUTAGE_NOTICED_WITHIN_SECONDS) for start, end in outages if end > since)

    def confirms(self, guild_id: int, moment: float) -> bool:
        """Return whether Discord is known to have worked at or after `moment`. If it is not, start a probe."""
        if self._answered_at < moment:
            self.ask()
        heard_at = self._heard_at.get(self._shard_of(guild_id), NEVER)
        is_confirmed = self.is_online(guild_id) and min(self._answered_at, heard_at) >= moment
        self.awaits_confirmation |= not is_confirmed
        return is_confirmed

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._shard_count()  # Discord's formula.

    # The gateway

    def note_last_run_ended(self, wall_time: float) -> None:
        """Count the time since the bot's last sign of life as an outage."""
        self._last_run_ended = self._clock.of(wall_time)

    def note_connected(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self._update()

    def note_disconnected(self, shard_id: int, seconds_ago: float = 0) -> None:
        self._connected.discard(shard_id)
        self._update(seconds_ago)

    def note_standstill(self, seconds: float) -> None:
        """Count as an outage the last `seconds`, in which the process was blocked or its machine asleep."""
        for shard_id in list(self._connected):
            self.note_disconnected(shard_id, seconds)
            self.note_connected(shard_id)

    def note_heard(self, shard_id: int, seconds_ago: float) -> None:
        self._heard_at[shard_id] = self._clock() - seconds_ago
        self._notify_heard()

    # The API

    def ask(self, unless_answered_within: float = 0) -> None:
        """Probe the API in the background, and keep probing until Discord answers."""
        if self._unanswered_since is None and self._clock() - self._answered_at >= unless_answered_within:
            self._unanswered_since = self._clock()
            self._timing_out.start(at=self._unanswered_since + PROBE_TIMEOUT_SECONDS)
            self._probing.start()

    def note_interaction(self) -> None:
        """Probe at once during an outage, since a tap or a command that arrives suggests that it is over."""
        if self.api_is_down:
            self._probing.start()

    async def _send_probe(self) -> None:
        if self._unanswered_since is None:
            return
        sent_at = self._clock()
        if not await self._probe():
            self._probing.start(after=PROBE_INTERVAL_WHILE_DOWN_SECONDS)
            return
        self._answered_at = sent_at
        self._unanswered_since = None
        self.api_is_down = False
        self._update()
        self._notify_heard()

    async def _time_out_probe(self) -> None:
        """Mark the API as down if the probe is late. Its request goes on: discord.py must never have one cancelled."""
        if self._unanswered_since is None:
            return
        if self._clock() < self._unanswered_since + PROBE_TIMEOUT_SECONDS:
            self._timing_out.start(at=self._unanswered_since + PROBE_TIMEOUT_SECONDS)
        else:
            self.api_is_down = True
            self._update(seconds_ago=self._clock() - self._answered_at)

    def _update(self, seconds_ago: float = 0) -> None:
        now = self._clock()
        online = set() if self.api_is_down else self._connected
        lost = self._online_since.keys() - online
        back = online - self._online_since.keys()
        for shard_id in lost:
            self._offline_since[shard_id] = max(now - seconds_ago, self._online_since.pop(shard_id))
        for shard_id in back:
            self._outages[shard_id].append((self._offline_since.get(shard_id, self._last_run_ended or now), now))
            self._online_since[shard_id] = now
        if lost:
            for on_lost in self.when_lost:
                on_lost(now - min(self._offline_since[shard_id] for shard_id in lost))
        if back:
            for on_back in self.when_back:
                on_back()

    def _notify_heard(self) -> None:
        if self.awaits_confirmation:
            self.awaits_confirmation = False
            for listener in self.when_heard:
                listener()

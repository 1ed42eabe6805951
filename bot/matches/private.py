"""Private matches, such as practice. A person has at most one live match of each purpose and game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.matches import limits, rows
from bot.matches.actions import lobby
from bot.matches.model.kinds import Ending, Purpose
from bot.matches.model.match import ExtraWrite, Match
from bot.matches.model.progress import Progress
from bot.matches.model.values import Person
from bot.matches.results.ratings import aided
from bot.matches.results.standings import Record, Tally
from bot.matches.service import Matches
from bot.runtime.refusal import Refusal
from bot.store import matches as store
from rules_engine.ai import Level

ENDED_MATCHES_KEPT = 10
"""How many ended matches to keep of each game and purpose but practice, since their panels may still be open."""


async def latest(matches: Matches, user_id: int, purposes: Sequence[str], game: str | None = None) -> Match | None:
    """Return the live match of these purposes that the person viewed last."""
    live = await store.of_person(matches.db, user_id)
    viewed = {row["id"]: row["viewed"] if isinstance(row["viewed"], int) else 0 for row in live}
    found = [match for match in rows.readable(live) if match.purpose in purposes and game in (None, match.game)]
    return max(found, key=lambda match: (viewed[match.id], match.clock.active_at), default=None)


async def begin(
    matches: Matches,
    person: Person,
    game: str,
    purpose: str,
    level: Level,
    start: Progress | None = None,
    seat: int | None = None,
    extra_write: ExtraWrite | None = None,
) -> Match:
    """Start a private match, and stop the person's earlier one of that purpose and game."""
    async with matches.locked(f"person {person.user_id}"):
        matches.limiter.spend(limits.PRIVATE_STARTS, person.user_id)
        match = lobby.create_private(person, game, purpose, level, matches.context(), start, seat)
        if earlier := await latest(matches, person.user_id, [purpose], game):
            with suppress(Refusal):  # It ended meanwhile.
                await matches.close(earlier.id, Ending.STOPPED)
        if purpose != Purpose.PRACTICE:
            await store.delete_ended_private(matches.db, person.user_id, game, purpose, ENDED_MATCHES_KEPT)
        match.save_with(extra_write)
        await matches.add(match)
    return match


def with_practice(here: Mapping[str, Record], away: Mapping[str, Record]) -> dict[str, Record]:
    """Add a person's games against the computer `away` from servers to their records `here` on a server."""
    merged = {game: Record(record.rating, dict(record.tallies)) for game, record in here.items()}
    for game, record in away.items():
        for level in [*Level, *map(aided, Level)]:
            if level in record.tallies:
                tallies = merged.setdefault(game, Record(None, {})).tallies
                both = zip(tallies.get(level, Tally(0, 0, 0)), record.tallies[level], strict=True)
                tallies[level] = Tally(*[first + second for first, second in both])
    return merged

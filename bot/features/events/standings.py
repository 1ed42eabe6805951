"""The standings, worked out from the games each time. No score is stored, so none can be wrong or counted twice."""

from collections import Counter
from typing import NamedTuple

from bot.features.events.event import Entrant, Event

WIN = 2
DRAW = 1


class Standing(NamedTuple):
    """One entrant's line."""

    entrant_id: int
    entrant: Entrant | None
    """None if they have been erased. Their results stay, so that nobody else's place changes."""
    wins: int
    draws: int
    losses: int
    place: int = 0
    """Equal points share one."""

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def by_group(event: Event) -> dict[int, list[Standing]]:
    """Each group's lines, the best first. An arena is one group. Whoever left without a game is not listed."""
    groups = {entrant.id: entrant.group for entrant in event.staying}
    wins: Counter[int] = Counter()
    draws: Counter[int] = Counter()
    losses: Counter[int] = Counter()
    for game in event.games:
        groups.update(dict.fromkeys(game.entrants, game.group))
        if game.places is None:
            continue
        for entrant_id, place in zip(game.entrants, game.places, strict=True):
            tally = draws if game.places == (1, 1) else wins if place == 1 else losses
            tally[entrant_id] += 1
    entrants = {entrant.id: entrant for entrant in event.entrants}
    found: dict[int, list[Standing]] = {group: [] for group in sorted(groups.values())}
    for each, group in sorted(groups.items()):
        found[group].append(Standing(each, entrants.get(each), wins[each], draws[each], losses[each]))
    return {group: _placed(lines) for group, lines in found.items()}


def _placed(lines: list[Standing]) -> list[Standing]:
    lines = sorted(lines, key=lambda line: -line.points)
    points = [line.points for line in lines]
    return [line._replace(place=1 + points.index(line.points)) for line in lines]

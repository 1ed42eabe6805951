"""Works out the standings from the games each time. No score is stored, so none can be wrong or counted twice."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from bot.features.events.event import Entrant, Event, Game, State

WIN_POINTS = 2
DRAW_POINTS = 1


class Standing(NamedTuple):
    entrant_id: int
    entrant: Entrant | None
    """The entrant, or None if they have been erased. Their results stay, so that nobody else's place changes."""
    wins: int
    draws: int
    losses: int
    has_played: bool = True
    """Whether they have made a move in any of their games."""
    rank: int = 0
    """The position from 1. Whoever has played is above whoever has not, and otherwise equal points share a rank."""
    place: int | None = None
    """The rank, for someone who has played and scored, and has not left a league."""

    @property
    def points(self) -> int:
        return WIN_POINTS * self.wins + DRAW_POINTS * self.draws


def by_group(event: Event) -> dict[int, list[Standing]]:
    """Return each group's standings, the best first. An arena is one group. Whoever left without a game is omitted."""
    groups = {entrant.id: entrant.group for entrant in event.staying}
    played: set[int] = set()
    present: set[int] = set()
    for game in event.games:
        groups.update(dict.fromkeys(game.entrants, game.group))
        played.update(compress(game.entrants, game.moved))
        present.update(compress(game.entrants, game.present))
    wins, draws, losses = _results(event.games, came=played | present)

    entrants = {entrant.id: entrant for entrant in event.entrants}
    found: dict[int, list[Standing]] = {group: [] for group in sorted(groups.values())}
    for each, group in sorted(groups.items()):
        found[group].append(Standing(each, entrants.get(each), wins[each], draws[each], losses[each], each in played))
    return {group: _ranked(lines, event) for group, lines in found.items()}


def has_podium(event: Event) -> bool:
    """Return whether anyone has earned a place."""
    return any(line.place for lines in by_group(event).values() for line in lines)


def _results(games: Sequence[Game], came: set[int]) -> tuple[Counter[int], Counter[int], Counter[int]]:
    """Count each entrant's wins, draws and losses.

    Only those who `came` to some game score. A game that was too short to count scores once against each opponent.
    """
    wins: Counter[int] = Counter()
    draws: Counter[int] = Counter()
    losses: Counter[int] = Counter()
    short_scores: set[tuple[int, int]] = set()
    for game in games:
        for pair, place in zip([game.entrants, game.entrants[::-1]], game.places or (), strict=False):
            own = pair[0]
            if place != 1:
                losses[own] += 1
            elif own in came and not (game.is_short and pair in short_scores):
                (draws if game.places == (1, 1) else wins)[own] += 1
                short_scores.update([pair] if game.is_short else [])
    return wins, draws, losses


def _ranked(lines: list[Standing], event: Event) -> list[Standing]:
    def may_place(line: Standing) -> bool:
        has_withdrawn = not event.is_arena and line.entrant is not None and line.entrant.state == State.LEFT
        return line.has_played and not has_withdrawn

    def order(line: Standing) -> tuple[bool, bool, int]:
        return not may_place(line), not line.has_played, -line.points

    lines = sorted(lines, key=order)
    keys = list(map(order, lines))
    ranked = [line._replace(rank=1 + keys.index(order(line))) for line in lines]
    return [line._replace(place=line.rank) if may_place(line) and line.points else line for line in ranked]

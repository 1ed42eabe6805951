"""A match as one viewer may know it: all that `ui` is ever given."""

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Ending
from bot.matches.model.match import Match
from bot.matches.model.progress import Ply, Progress, events_of
from rules_engine import Event, View

_FACTS = [field.name for field in fields(MatchFacts)]


class PublicMatch(MatchFacts):
    """A match with no field for a position or a move. It is not a `Match`, so mypy keeps secrets out of `ui`."""

    __slots__ = ()


class Player(NamedTuple):
    """A seat of a match, to be named in a refusal as the table names it."""

    match: PublicMatch
    seat: int


class Passage(NamedTuple):
    """One entry in the game's story: what one player did in one turn, or else that they left."""

    seat: int
    events: list[Event]
    by_stand_in: bool = False
    """Whether the computer played it for someone who had left."""
    left: Ending | None = None


class Scene(NamedTuple):
    """A match, seen from one seat or by a spectator. It holds nothing that the viewer may not know."""

    match: PublicMatch
    seat: int | None
    """The viewer's seat, or None for a spectator."""
    view: View
    turns: list[list[Event]]
    """The latest turns, oldest first."""
    mid_turn: bool
    """Whether the last of `turns` is still under way."""
    undoable: bool
    revealed: tuple[View, ...]
    """Every seat's view, at the end of a finished match and on an explored board."""
    passages: tuple[Passage, ...] = ()
    """The same turns, with who played each and who left between them."""
    memory: frozenset[str] = frozenset()
    """What every player remembers, as `Event.update_memory` keeps it."""
    hint: tuple[str, ...] = ()
    """The moves that a hint suggests, if one has been asked for."""
    only_watching: bool = False
    """Whether this is one spectator's own panel, and not the table that the players use too."""
    is_advice: bool = False
    """Whether it is a past position with `hint` drawn on it, in which nobody is to move."""
    chances: Sequence[tuple[str, int]] = ()
    """What the bag or the pile can give, with the weight of each, while an explored board waits for that."""

    @property
    def teaches(self) -> bool:
        """Whether its board is there to be studied, so that no mark may hide the piece that moves."""
        return self.is_advice or self.match.is_guided

    @property
    def is_choosing(self) -> bool:
        """Whether the viewer is offered the turn's moves. In a game without secrets, the public table offers them."""
        turn = self.view.turn
        if self.only_watching or not self.match.playing or not self.match.seats[turn].is_person:
            return False
        return self.seat == turn or (self.seat is None and not self.match.rules.secret)


def public(match: MatchFacts) -> PublicMatch:
    return PublicMatch(**{name: getattr(match, name) for name in _FACTS})


def scene(match: Match, seat: int | None, progress: Progress | None = None) -> Scene:
    """Return the match as `seat` sees it. Pass a `progress` to show its whole past or an earlier position."""
    progress = progress or match.require_progress()
    state = progress.state
    turns = progress.events_seen_by(seat)
    is_open = match.is_explored or (match.finished and not match.is_guided and state == match.state)
    memory = set(progress.memory)
    for turn in turns:
        for event in turn:
            event.update_memory(memory)
    return Scene(
        match=public(match),
        seat=seat,
        view=state.view(seat),
        turns=turns,
        mid_turn=progress.mid_turn,
        undoable=bool(turns) if match.is_explored else not match.rules.secret and progress.undoable() > 0,
        revealed=tuple(state.view(each) for each in range(state.seats)) if is_open else (),
        passages=tuple(_passages(match, progress, seat, turns)),
        memory=frozenset(memory),
        chances=state.chances() if match.is_explored else (),
    )


def _passages(match: Match, progress: Progress, viewer: int | None, turns: list[list[Event]]) -> list[Passage]:
    if not any(seat.departure for seat in match.seats):
        return [Passage(turn[0].seat, turn) for turn in turns]
    gone = {number for number, seat in enumerate(match.seats) if seat.has_stand_in}
    gone -= {departure.seat for departure in progress.departures}  # These leave after the anchor.
    passages: list[Passage] = []
    plies: list[Ply | None] = [*progress.plies, None]  # Someone may have left after the last move.
    for played, ply in enumerate(plies):
        for departure in progress.departures:
            if departure.after == played:
                gone.add(departure.seat)
                passages.append(Passage(departure.seat, [], left=departure.how))
        if ply:
            seat = ply.before.turn
            if not passages or passages[-1].seat != seat or passages[-1].left:
                passages.append(Passage(seat, [], by_stand_in=seat in gone))
            passages[-1].events.extend(events_of([ply], viewer))
    return passages

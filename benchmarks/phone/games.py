"""Whole seeded games, as the screens that their players see."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.demo import PLAYERS
from bot.matches.actions import endings
from bot.matches.model.clock import Clock
from bot.matches.model.kinds import Ending, Pace, Status
from bot.matches.model.match import Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import Scene, scene
from bot.matches.model.values import Place, Seat
from bot.ui.options import RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Screen
from bot.ui.table import table
from rules_engine import GAMES, ai, roll

SEARCH_STEPS = 200


class Kind(NamedTuple):
    """One sort of game to measure."""

    title: str
    game: str
    seats: int
    against_computer: bool = False
    at_random: bool = False
    """Whether the moves are random, as a newcomer's may be. That breeds more fish, and so more buttons."""
    fast: bool = False


KINDS = (
    Kind("Fish table, two people", "lbf", 2),
    Kind("Fish table, against a computer", "lbf", 2, against_computer=True),
    Kind("Monster panel, two people", "monster", 2),
    Kind("Monster panel, against a computer", "monster", 2, against_computer=True),
    Kind("Monster panel, four people", "monster", 4),
    Kind("Fish table, two people, at random", "lbf", 2, at_random=True),
    Kind("Fish table, against a computer, at random", "lbf", 2, against_computer=True, at_random=True),
    Kind("Fish table, fast", "lbf", 2, fast=True),
    Kind("Monster panel, four people, fast", "monster", 4, fast=True),
)


class ActionContext(NamedTuple):
    """What one player has before them, and the move that they go on to make, if it is their turn."""

    scene: Scene
    move: str | None = None
    """As its button has it, which for a step onto plankton is with the answer."""


def _new_match(kind: Kind, rng: Random, deadline: float) -> Match:
    seats = [Seat(number + 1, name) for number, name in enumerate(PLAYERS[: kind.seats])]
    if kind.against_computer:
        seats[-1] = Seat(computer=ai.Level.NORMAL)
    match = Match(
        id="benchmark",
        game=kind.game,
        option=False,
        created_at=0,
        place=Place(1, 1),
        seats=tuple(seats),
        clock=Clock(Pace.LIVE, 0, deadline),
        status=Status.PLAYING,
    )
    match.progress = Progress(GAMES[kind.game].set_up(rng, kind.seats, False))
    if kind.fast:
        match.clock = Clock(Pace.FAST, 0, deadline, banks=(300,) * kind.seats)
    return match


def _scenes(match: Match, seats: list[int]) -> list[Scene]:
    """The panel of each of these seats, or the one table of a game without secrets."""
    if match.rules.secret:
        return [scene(match, seat) for seat in seats]
    return [scene(match, None)] if seats else []


def _choose(kind: Kind, known: Scene, rng: Random) -> str:
    if kind.at_random:
        return rng.choice(known.view.moves())
    history = [event for turn in known.turns for event in turn]
    return ai.choose(known.view, ai.Level.NORMAL, rng, history, steps=SEARCH_STEPS)


def moments(kind: Kind, seed: int, deadline: float = 0) -> Iterator[ActionContext]:
    """Each decision of a person, what they see once their turn has passed, and the end."""
    rng = Random(seed)
    match = _new_match(kind, rng, deadline)
    progress = match.require_progress()
    answer = None
    while not (state := progress.state).outcome:
        mover = [state.turn] if state.turn in match.people else []
        if chances := state.chances():
            move = roll(chances, rng)
        elif forced := state.forced():
            move = forced
        elif answer:
            move, answer = answer, None
        else:
            known = scene(match, state.turn)
            move = _choose(kind, known, rng)
            if {"grow", "skip"} == set((after := state.play(move)).moves()):
                answer = _choose(kind, known._replace(view=after.view(state.turn)), rng)
            yield from (ActionContext(each, f"{move} {answer}" if answer else move) for each in _scenes(match, mover))
        progress.play(move)
        progress.trim()
        match.revision += 1
        if progress.state.turn != state.turn and not progress.state.outcome:
            match.turn_began = match.revision
            match.clock = match.clock._replace(runner=progress.state.turn)
            yield from (ActionContext(each) for each in _scenes(match, mover) if not each.is_choosing)
    endings.finish(match, Ending.PLAYED, 0)
    if not kind.against_computer:
        match.seats = tuple(seat._replace(rating=1012, rating_change=-112) for seat in match.seats)
    yield from (ActionContext(each) for each in _scenes(match, [0]))


def positions(kind: Kind, seed: int) -> Iterator[tuple[Match, str]]:
    """The match before each choice of a player or of chance, with the move that follows."""
    rng = Random(seed)
    match = _new_match(kind, rng, deadline=0)
    progress = match.require_progress()
    while not (state := progress.state).outcome:
        move = roll(state.chances(), rng) if state.chances() else _choose(kind, scene(match, state.turn), rng)
        if not state.forced():
            yield match, move
        progress.play(move)
        progress.trim()


def screens(moment: ActionContext, options: RenderOptions, overlay: table.Overlay = table.NO_OVERLAY) -> list[Screen]:
    """The moment's screen, then each selection on the shortest way to the button of its move."""
    ways = [[""]]
    tried = {""}
    drawn: dict[str, Screen] = {}
    for way in ways:
        screen = drawn[way[-1]] = table.draw(moment.scene, options, way[-1], overlay)
        routes = [button.route for row in screen if not isinstance(row, str) for button in row]
        if moment.move is None or any(each.action == Action.PLAY and each.argument == moment.move for each in routes):
            return [drawn[selection] for selection in way]
        for route in routes:
            if route.action == Action.SELECT and route.argument not in tried:
                tried.add(route.argument)
                ways.append([*way, route.argument])
    raise LookupError(f"No button leads to {moment.move}")


def taps_a_turn(kind: Kind, games: int, options: RenderOptions) -> float:
    """The mean over people's turns after the set-up, each by the shortest way."""
    taps = 0
    turns = set()
    for seed in range(games):
        for moment in moments(kind, seed):
            if moment.move and not moment.move.startswith("start:"):
                taps += len(screens(moment, options))
                turns.add((seed, moment.scene.match.turn_began))
    return taps / len(turns)

"""Made-up matches that give the largest messages, for `check --channel` to post."""

import time
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import rules_engine
from bot.matches.model.clock import Clock
from bot.matches.model.kinds import Notice, Pace
from bot.matches.model.match import Match
from bot.matches.model.scene import PublicMatch, Scene, public, scene
from bot.matches.model.values import Place, Seat
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen, characters
from bot.ui.table import table
from rules_engine import GAMES, State

_CROWDED = {
    "lbf": (
        "lbf tiles=B3,G2,R0,Y0 orange=Sa3,Ma4,Ma6,Lb1,Sb2,Mb3,Sc1,Lc3,Md2,Se5,Sf1,Sf2 pink=Sf6 turn=orange steps=2"
        " wait=step eaten=-,- plankton=BGRY,BGRY bag=BBFFGGWW quiet=0 floor=0",
        "e5",
    ),
    "monster": (
        "monster hands=Ar,Ag,2r,2g,3r,3g,4r,5r,6r,7r,8r,9r,10r,Jr,Qr,Kr/2o/3o/4o played=-/-/-/- smashed=0/0/0/0"
        " monsters=e5,i9,i1,a1 buildings=b5,c2,c7,d4,d6,f3,f4,f6,f7,f9,g7,h3,h5,h6,i2,i6 turn=0 wait=pair",
        "3r",
    ),
}
"""By game, a position and a half-made choice with more buttons than random play would come to."""
_SEED = 1
_MAX_MOVES = 300


class Sample(NamedTuple):
    """One moment of a match, to be drawn."""

    scene: Scene
    selection: str = ""

    def draw(self, options: RenderOptions) -> Screen:
        return table.draw(self.scene, options, self.selection)


def of_game(game: str) -> list[Sample]:
    """Return each turn of a random game for the most players, and a crowded position, as the mover sees them."""
    samples = list(_play_random_game(game))
    if game in _CROWDED:
        position, selection = _CROWDED[game]
        samples.append(Sample(_seen_by_mover(_match(game, rules_engine.parse(position))), selection))
    return samples


def largest(samples: list[Sample], options: RenderOptions) -> tuple[Screen, Screen]:
    """Return the screen with the most text, and the one with the most buttons."""
    screens = [sample.draw(options) for sample in samples]
    return max(screens, key=characters), max(screens, key=buttons)


def buttons(screen: Screen) -> int:
    return sum(len(block) for block in screen if not isinstance(block, str))


def to_ping(user_id: int, guild_id: int, channel_id: int, notice: Notice) -> PublicMatch:
    """Return a match in this channel with a ping for this user. It is of Go Monster!, whose pings have a button."""
    match = _match("monster", _start("monster", Random(_SEED)))
    seats = (match.seats[0]._replace(user_id=user_id), *match.seats[1:])
    match = replace(match, place=Place(guild_id, channel_id), seats=seats)
    match.notify(notice, [0])
    return public(match)


def _play_random_game(game: str) -> Iterator[Sample]:
    rng = Random(_SEED)
    match = _match(game, _start(game, rng))
    while not match.state.outcome and match.revision < _MAX_MOVES:
        if chances := match.state.chances():
            match.play(rules_engine.roll(chances, rng))
        else:
            match.require_progress().trim()
            yield Sample(_seen_by_mover(match))
            match.play(rng.choice(match.state.moves()))


def _start(game: str, rng: Random) -> State:
    return GAMES[game].set_up(rng, max(GAMES[game].seats), False)


def _match(game: str, start: State) -> Match:
    """Return a match that has begun, and whose players have the longest possible names."""
    now = time.time()
    seats = tuple(Seat(number, f"{number} is a made-up player in a test") for number in range(1, start.seats + 1))
    clock = Clock(Pace.LIVE, now, deadline=now + 600)
    match = Match(id="sample2345", game=game, option=False, created_at=now, place=Place(0, 0), seats=seats, clock=clock)
    match.begin(seats, start)
    return match


def _seen_by_mover(match: Match) -> Scene:
    return scene(match, match.turn if match.rules.secret else None)

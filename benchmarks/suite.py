"""The matches that are measured."""

from functools import partial
from typing import NamedTuple

from benchmarks.match import Player
from benchmarks.openspiel import monte_carlo
from benchmarks.players import all_seeing, computer
from benchmarks.simple import at_random, material, smasher


class Match(NamedTuple):
    """A series of games between two named players."""

    game: str
    player: str
    opponent: str
    games: int
    seconds: float = 0.1
    """The processor time that either side may take for a decision."""
    seats: int = 2

    @property
    def name(self) -> str:
        table = self.game if self.seats == 2 else f"{self.game}{self.seats}"
        return f"{table}: {self.player} v {self.opponent}"


MATCHES = (
    Match("lbf", "hard", "mcts", 100),
    Match("lbf", "hard", "material", 200),
    Match("lbf", "hard", "normal", 60),
    Match("lbf", "normal", "easy", 100),
    Match("lbf", "easy", "random", 400),
    Match("lbf", "easy", "material", 200),
    Match("lbf", "normal", "material", 200),
    Match("lbf", "mcts", "random", 20),
    Match("monster", "hard", "mcts", 80),
    Match("monster", "hard", "smasher", 2000, seconds=0.02),
    Match("monster", "hard", "normal", 400, seconds=0.02),
    Match("monster", "normal", "easy", 1000),
    Match("monster", "easy", "random", 1000),
    Match("monster", "easy", "smasher", 1000),
    Match("monster", "normal", "smasher", 1000),
    Match("monster", "all-seeing", "smasher", 100, seconds=0.02),
    Match("monster", "mcts", "random", 20),
    Match("monster", "hard", "normal", 300, seconds=0.02, seats=3),
    Match("monster", "hard", "normal", 300, seconds=0.02, seats=4),
)


def player(name: str, seconds: float) -> Player:
    """The opponent or the computer level of that name."""
    others: dict[str, Player] = {
        "random": at_random,
        "material": material,
        "smasher": smasher,
        "mcts": partial(monte_carlo, seconds=seconds),
        "all-seeing": partial(all_seeing, seconds=seconds),
    }
    return others.get(name) or partial(computer, level=name, seconds=seconds)

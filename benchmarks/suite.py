"""The matches that are measured."""

from functools import partial
from typing import NamedTuple

from benchmarks.match import Player
from benchmarks.openspiel import monte_carlo
from benchmarks.players import all_seeing, computer
from benchmarks.release import released_hard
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
    Match("lbf", "casual", "easy", 200),
    Match("lbf", "normal", "casual", 100),
    Match("lbf", "strong", "normal", 80),
    Match("lbf", "hard", "strong", 30),
    Match("lbf", "hard", "release-1", 80, seconds=0.03),
    Match("lbf", "easy", "random", 400),
    Match("lbf", "easy", "material", 200),
    Match("lbf", "hard", "material", 50, seconds=0.03),
    Match("lbf", "hard", "mcts", 100),
    Match("lbf", "mcts", "random", 20),
    Match("monster", "casual", "easy", 600),
    Match("monster", "normal", "casual", 600),
    Match("monster", "strong", "normal", 600),
    Match("monster", "hard", "strong", 300, seconds=0.02),
    Match("monster", "hard", "smasher", 300, seconds=0.02),
    Match("monster", "hard", "release-1", 100, seconds=0.02),
    Match("monster", "easy", "random", 1000),
    Match("monster", "all-seeing", "smasher", 100, seconds=0.02),
    Match("monster", "hard", "mcts", 80),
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
        "release-1": partial(released_hard, seconds=seconds),
        "mcts": partial(monte_carlo, seconds=seconds),
        "all-seeing": partial(all_seeing, seconds=seconds),
    }
    return others.get(name) or partial(computer, level=name, seconds=seconds)

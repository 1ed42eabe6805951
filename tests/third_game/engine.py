"""Take one, two or three stones from the heap. Whoever takes the last one wins."""

from dataclasses import dataclass

from rules_engine import Ended, Event, Game, IllegalMove, Outcome

HEAP = 14


@dataclass(frozen=True, slots=True)
class Took(Event):
    """The player took some stones."""

    count: int


@dataclass(frozen=True, slots=True)
class Heap:
    """A position. Nothing is hidden, so it is its own view."""

    stones: int
    turn: int = 0
    seats = 2

    def __str__(self):
        return f"stones {self.stones} {self.turn}"

    @property
    def outcome(self):
        return None if self.stones else Outcome((1 - self.turn,), "last_stone")

    @property
    def scores(self):
        return (0, 0) if self.stones else (self.turn, 1 - self.turn)

    def moves(self):
        return [str(count) for count in (1, 2, 3) if count <= self.stones]

    def chances(self):
        return []

    def forced(self):
        return None

    def play(self, move):
        if move not in self.moves():
            raise IllegalMove("too_many", left=self.stones)
        return Heap(self.stones - int(move), 1 - self.turn)

    def events(self, move, after=None):
        found = [Took(self.turn, int(move))]
        if outcome := self.play(move).outcome:
            found.append(Ended(self.turn, outcome))
        return found

    def view(self, seat):
        return self


def parse(text):
    _, stones, turn = text.split()
    return Heap(int(stones), int(turn))


GAME = Game("stones", seats=range(2, 3), secret=False, parse=parse, set_up=lambda rng, seats, option: Heap(HEAP))

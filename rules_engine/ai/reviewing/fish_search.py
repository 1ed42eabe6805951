"""Little Big Fish: the ways to play a turn, and an estimate of where each one leads."""

from rules_engine.ai.budget import Budget
from rules_engine.ai.reviewing.allowance import spend
from rules_engine.ai.reviewing.fish_chances import chance_of_mover, chances
from rules_engine.ai.reviewing.results import Line
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.play import finish_effect

WIDTH = 3
"""How many of a player's best-looking lines are followed beyond their turn."""


def is_deciding(state: State, seat: int) -> bool:
    """Whether the next move is a choice of `seat`."""
    return state.turn == seat and state.wait not in ("surprise", "over")


def lines(state: State) -> dict[State, Line]:
    """Each position that the side to act can reach before a token is drawn or its turn ends, and a way there."""
    found: dict[State, Line] = {}
    for move in state.moves():
        after = state.play(move)
        if is_deciding(after, state.turn):
            for end, rest in lines(after).items():
                found.setdefault(end, (move, *rest))
        else:
            found.setdefault(after, (move,))
    return found


class Estimator:
    """A search for a seat's chance of winning. Its methods raise OutOfBudget."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[tuple[State, int, int], float] = {}

    def chance(self, state: State, seat: int, turns: int) -> float:
        """The chance of `seat`, whose turn is under way or has just ended. `turns` counts that turn too."""
        if state.wait == "over":
            return chances(state)[seat]
        key = (state, seat, turns)
        if key not in self._known:
            self._known[key] = self._search(state, seat, turns)
        return self._known[key]

    def best_first(self, ends: dict[State, Line], seat: int) -> list[State]:
        """The positions of `ends`, by how they look for `seat` at the end of this turn."""
        spend(self._budget)
        return sorted(ends, key=lambda end: self.chance(end, seat, 1), reverse=True)

    def _search(self, state: State, seat: int, turns: int) -> float:
        if state.turn != seat:
            if turns == 1:
                return 1 - chance_of_mover(state)
            return 1 - self.chance(state, state.turn, turns - 1)
        spend(self._budget)
        if state.wait == "surprise":
            total = sum(count * self.chance(_drawn(state, token), seat, turns) for token, count in state.chances())
            return total / len(state.bag)
        if turns == 1:
            return max(self.chance(state.play(move), seat, 1) for move in state.moves())
        return max(self.chance(end, seat, turns) for end in self.best_first(lines(state), seat)[:WIDTH])


def _drawn(state: State, token: str) -> State:
    """The position after `token`. Eight new seas cost more than they tell, so a whirlpool is taken to do nothing."""
    after = state.play(token)
    return finish_effect(after) if after.wait == "whirlpool" else after

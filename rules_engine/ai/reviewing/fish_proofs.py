"""Little Big Fish: wins that are certain, found by trying every reply and every token."""

from rules_engine.ai.budget import Budget
from rules_engine.ai.reviewing.allowance import spend
from rules_engine.bits import contains
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.position import CATCH_TO_WIN
from rules_engine.little_big_fish.sea import SURPRISE


class Prover:
    """An exact search for wins by the seat `winner`. Its methods raise OutOfBudget.

    Throughout, `turns` is the number of turns that the winner may take, including one that is under way.
    """

    def __init__(self, winner: int, budget: Budget) -> None:
        self._winner = winner
        self._budget = budget
        self._known: dict[tuple[State, int], bool] = {}
        self._last_settled: dict[tuple[int, int], str] = {}
        """For each side and number of steps left, the move that last settled a position. It often does so again."""

    def wins(self, state: State, turns: int) -> bool:
        """Whether the winner can win within `turns`, whatever the other side and the bag do."""
        if state.wait == "over":
            return state.scores[1 - self._winner] == 0
        if turns == 0 or not self._has_enough_steps(state, turns):
            return False
        key = (state, turns)
        if key not in self._known:
            self._known[key] = self._search(state, turns)
        return self._known[key]

    def wins_after(self, before: State, after: State, turns: int) -> bool:
        """Return whether the winner can win from `after`, later in a turn. `turns` is counted from `before`."""
        if before.turn == self._winner and after.turn != self._winner:
            return self.wins(after, turns - 1)
        return self.wins(after, turns)

    def is_prevented(self, state: State, turns: int) -> bool:
        """Whether the other side can end its turn with no such win on the board, whichever tokens it draws."""
        if state.wait == "over" or state.turn == self._winner:
            return not self.wins(state, turns)
        results = (self.is_prevented(state.play(move), turns) for move in state.moves())
        return all(results) if state.wait == "surprise" else any(results)

    def _search(self, state: State, turns: int) -> bool:
        """Search for the one move that settles it: a win for the winner, or an escape by the other side or the bag."""
        spend(self._budget)
        winner_chooses = state.turn == self._winner and state.wait != "surprise"
        moves = state.moves()
        if winner_chooses and turns == 1 and state.steps == 1 and state.wait == "step":
            moves = [move for move in moves if _may_remove_a_fish(state, move)]
        situation = (state.turn, state.steps)
        favourite = self._last_settled.get(situation)
        if favourite in moves:
            moves.remove(favourite)
            moves.insert(0, favourite)
        for move in moves:
            if self.wins_after(state, state.play(move), turns) == winner_chooses:
                self._last_settled[situation] = move
                return winner_chooses
        return not winner_chooses

    def _has_enough_steps(self, state: State, turns: int) -> bool:
        """Return whether enough fish can still go. A step eats one, and so does a fisherman who is sure to come."""
        own_steps = 2 * turns
        other_steps = 2 * (turns - 1)
        if state.turn == self._winner:
            own_steps -= 2 - state.steps
        else:
            other_steps += state.steps
        if len(state.eaten[self._winner]) + own_steps >= CATCH_TO_WIN:
            return True
        draws = own_steps + other_steps
        if state.wait == "surprise":
            draws += 1
        harmless_tokens = len(state.bag) - state.bag.count("F")
        hooked = max(0, draws - harmless_tokens)
        if state.wait == "fisherman":
            hooked += 1
        return state.school(1 - self._winner).bit_count() - own_steps - hooked <= state.floor


def _may_remove_a_fish(state: State, step: str) -> bool:
    if step == PASS:
        return False
    target = MOVES[step].target
    return contains(state.school(1 - state.turn), target) or state.sea.terrain[target] == SURPRISE

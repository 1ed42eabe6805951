"""Little Big Fish: which decisions were mistakes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from rules_engine.ai.budget import Budget
from rules_engine.ai.reviewing.allowance import Allowance, spread
from rules_engine.ai.reviewing.fish_chances import chances
from rules_engine.ai.reviewing.fish_proofs import Prover
from rules_engine.ai.reviewing.fish_reasons import explain
from rules_engine.ai.reviewing.fish_search import Estimator, is_deciding, lines
from rules_engine.ai.reviewing.results import Cost, Line, Mistake, Reason, rank
from rules_engine.little_big_fish import State

SMALLEST_LOSS = 0.08
"""An estimated loss below this is not reported."""
SUSPICIOUS_LOSS = 0.03
"""An estimated loss from this up earns a deeper look."""
CANDIDATES = 4
"""How many of the best-looking lines are compared with the one that was played."""


def find(states: Sequence[State], moves: Sequence[str], allowance: Allowance) -> tuple[list[Mistake], list[Cost]]:
    """The mistakes of a game, and each decision's cost. `states` has the position before each move, then the last."""
    decisions = list(_decisions(states, moves))
    for decision in decisions:  # This is quick, and matters too much to depend on the time.
        decision.prove_in_one()
    allowance.look_at_each(spread(decisions), partial(Decision.estimate, turns=1), share=0.6)
    allowance.look_at_each(reversed(decisions), Decision.prove_in_two, share=0.4)
    for turns in (2, 3):
        suspects = [decision for decision in decisions if decision.is_suspect()]
        suspects.sort(key=lambda decision: decision.loss, reverse=True)
        allowance.look_at_each(suspects, partial(Decision.estimate, turns=turns))
    return [mistake for each in decisions if (mistake := each.mistake())], [each.cost() for each in decisions]


def _decisions(states: Sequence[State], moves: Sequence[str]) -> Iterator["Decision"]:
    """Split a game into decisions: one to a turn, and another after each token drawn. Placing fish is none."""
    index = 0
    while index < len(moves):
        before = states[index]
        end = index + 1
        if before.wait not in ("start", "surprise"):
            while end < len(moves) and is_deciding(states[end], before.turn):
                end += 1
            yield Decision(index, before, tuple(moves[index:end]), states[end])
        index = end


class Decision:
    """The moves `played` from `before` to `after`, and the best that is known of them so far."""

    def __init__(self, index: int, before: State, played: Line, after: State) -> None:
        self._index = index
        self._seat = before.turn
        self._before = before
        self._played = played
        self._after = after
        self._better: Line | None = None
        """The best line found; None until a search of this decision has been finished."""
        self._proved: Reason | None = None
        self._is_winning = False
        """Whether the played moves are proved to win, so that no estimate can fault them."""
        self.loss = 0.0

    def mistake(self) -> Mistake | None:
        if self._better is None or self._is_winning:
            return None
        if self._proved is None and self.loss < SMALLEST_LOSS:
            return None
        reason = self._proved or explain(self._before, self._played, self._better)
        return Mistake(self._seat, self._index, rank(self.loss, reason), self._better, self._played, reason)

    def cost(self) -> Cost:
        loss = None if self._better is None else max(0.0, self.loss)
        return Cost(self._seat, self._index, 0.0 if self._is_winning else loss, self._better or (), self._played)

    def is_suspect(self) -> bool:
        """Whether a deeper estimate is worth its time, as it also is for a decision that has not been searched."""
        return self._better is None or self.loss >= SUSPICIOUS_LOSS

    def prove_in_one(self) -> None:
        """Look for a win in this turn that was passed up, or one in the opponent's next that could be prevented."""
        budget = Budget.unlimited()
        if not self._prove_missed_win(1, Reason.MISSED_WIN, budget):
            self._prove_allowed_win(1, Reason.ALLOWED_WIN, budget)

    def prove_in_two(self, budget: Budget) -> None:
        """Look for a win within two turns that was passed up, or one for the opponent that could be prevented."""
        if self._proved is None and not self._prove_missed_win(2, Reason.MISSED_WIN_IN_TWO, budget):
            self._prove_allowed_win(2, Reason.ALLOWED_WIN_IN_TWO, budget)

    def estimate(self, budget: Budget, turns: int) -> None:
        """Compare the played line with the best-looking ones, by searching `turns` turns of both sides in all."""
        if self._proved or self._is_winning:
            return
        estimator = Estimator(budget)
        opponent = Prover(1 - self._seat, budget)
        ends = lines(self._before)
        playable = (end for end in estimator.best_first(ends, self._seat) if not opponent.wins(end, 1))
        values = {end: estimator.chance(end, self._seat, turns) for end in islice(playable, CANDIDATES)}
        best = max(values, key=values.__getitem__, default=None)
        if best is None:  # Every line loses.
            self._better = self._played
        else:
            self.loss = values[best] - estimator.chance(self._after, self._seat, turns)
            self._better = ends[best]

    def _prove_missed_win(self, turns: int, reason: Reason, budget: Budget) -> bool:
        player = Prover(self._seat, budget)
        self._is_winning = player.wins_after(self._before, self._after, turns)
        if self._is_winning or not player.wins(self._before, turns):
            return False
        ends = lines(self._before)
        winning = (end for end in self._by_first_sight(ends) if player.wins_after(self._before, end, turns))
        self._better = ends[next(winning)]
        self._proved = reason
        self.loss = 1 - chances(self._after)[self._seat]
        return True

    def _prove_allowed_win(self, turns: int, reason: Reason, budget: Budget) -> None:
        opponent = Prover(1 - self._seat, budget)
        if not opponent.wins(self._after, turns):
            return
        ends = lines(self._before)
        for end in self._by_first_sight(ends):
            if opponent.is_prevented(end, turns):
                self._better = ends[end]
                self._proved = reason
                self.loss = chances(end)[self._seat]
                return

    def _by_first_sight(self, ends: dict[State, Line]) -> list[State]:
        """Sort lines best first, without a search. Those that need no token lead, and short ones before long."""

        def appeal(end: State) -> tuple[bool, float, int]:
            return end.wait != "surprise", chances(end)[self._seat], -len(ends[end])

        return sorted(ends, key=appeal, reverse=True)

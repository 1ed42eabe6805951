"""Alpha-beta over whole turns, one turn deeper each time, with the bag as chance. It can stop at any moment."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.play import finish_effect
from rules_engine.little_big_fish.position import QUIET_LIMIT
from rules_engine.little_big_fish.sea import SURPRISE

WIN = 1.0
DELAY = 0.001
"""What a win loses for each turn that it takes."""
UNPROVEN = 0.98
"""The most that an evaluation can be worth: less than any win."""
UNBOUNDED = 2.0
"""More than any value: the bound of a window that shuts nothing out."""
DRAW = -0.3
"""What a draw is worth to the searcher: less than an even game, so that it presses on."""
MARGIN = 0.12
"""How much one more turn of search is expected to change a value, at most."""
WIDTH = 4
"""How many steps from one position are followed beyond the turn. Other choices get half as many."""
_UNKNOWN = (-UNBOUNDED, UNBOUNDED, "")


class _OutOfBudget(Exception):
    """The budget has run out."""


class Search:
    """The search for one move from the position `root`.

    Throughout, a value is that of the side to act, from -1 to 1, and `depth` is the number of turns still to be
    searched, this one included. A value is exact only between `alpha` and `beta`: outside them it is a bound.
    """

    def __init__(self, root: State, evaluate: Callable[[State], float], budget: Budget) -> None:
        self._root = root
        self._evaluate = evaluate
        self._budget = budget
        self._turns = 1
        """The depth of the pass that is under way."""
        self._guesses: dict[State, float] = {}
        """The evaluation of each position that starts a turn, for the side that has just moved."""
        self._known = defaultdict[int, dict[State, tuple[float, float, str]]](dict)
        """For each depth, each searched position's lower and upper bound, and best move."""
        self._merit = [[defaultdict[str, int](int) for _steps in range(3)] for _seat in range(2)]
        """For each side and number of steps left, how often each move has been the best."""

    def best(self, rng: Random, max_turns: int) -> str:
        """The best move so far when the budget or `max_turns` runs out, or a win is certain."""
        return self.best_line(rng, max_turns)[0]

    def best_line(self, rng: Random, max_turns: int) -> list[str]:
        """The best move, then the moves of the same turn that gave it its value."""
        root = self._root
        moves = root.moves()
        rng.shuffle(moves)
        moves.sort(key=lambda move: _urgency(root, move), reverse=True)
        choice = moves[0]
        choice_depth = 1
        after_one_turn: dict[str, float] = {}
        with suppress(_OutOfBudget):
            for move in moves:
                after_one_turn[move] = self._after(root, move, 1, -UNBOUNDED, UNBOUNDED)
                choice = max(after_one_turn, key=after_one_turn.__getitem__)
            moves.sort(key=after_one_turn.__getitem__, reverse=True)
            alpha = after_one_turn[choice]
            while self._turns < max_turns and alpha < WIN - DELAY * self._turns:
                self._turns += 1
                alpha = -UNBOUNDED
                others = [move for move in moves if move != choice]
                for move in [choice, *others]:
                    if after_one_turn[move] + MARGIN * self._turns <= alpha:
                        continue  # Too far behind to catch up.
                    value = self._after(root, move, self._turns, alpha, UNBOUNDED)
                    if value > alpha:
                        alpha = value
                        choice = move
                        choice_depth = self._turns
        return self._line(choice, choice_depth)

    def _line(self, first_move: str, depth: int) -> list[str]:
        """`first_move`, then the rest of the turn as the search to `depth` played it.

        The positions on the best line have exact values, and an exact value is never overwritten. So the line is still
        there after a deeper search was cut short.
        """
        line = [first_move]
        state = self._root.play(first_move)
        while state.turn == self._root.turn:
            lower, upper, best_move = self._known[depth].get(state, _UNKNOWN)
            move = best_move if lower == upper else state.forced()
            if move is None:  # Chance, a whirlpool and a finished game have no best move.
                break
            line.append(move)
            state = state.play(move)
        return line

    def _after(self, state: State, move: str, depth: int, alpha: float, beta: float) -> float:
        """The value of playing `move` in `state`."""
        return self._follow(state, state.play(move), depth, alpha, beta)

    def _follow(self, state: State, child: State, depth: int, alpha: float, beta: float) -> float:
        """The value of `child` to the side that acts in `state`."""
        if child.turn == state.turn:
            return self._value(child, depth, alpha, beta)
        if child.wait == "start":  # Placing fish does not count as a turn.
            return -self._value(child, depth, -beta, -alpha)
        guess = self._guesses.get(child)
        if guess is None:
            guess = -self._guess(child)
            self._guesses[child] = guess
        if depth <= 1 or guess + MARGIN * (depth - 1) <= alpha:
            return guess
        return -self._value(child, depth - 1, -beta, -alpha)

    def _guess(self, state: State) -> float:
        """The evaluation, which fades into a draw as the turns without a capture run out."""
        fade = (state.quiet / QUIET_LIMIT) ** 2
        return (1 - fade) * UNPROVEN * self._evaluate(state) + fade * self._draw(state)

    def _draw(self, state: State) -> float:
        """The value of a draw to the side to act."""
        return DRAW if state.turn == self._root.turn else -DRAW

    def _result(self, state: State, depth: int) -> float:
        """The value of a finished game. An earlier win is worth more."""
        scores = state.scores
        lead = scores[state.turn] - scores[1 - state.turn]
        if lead == 0:
            return self._draw(state)
        return lead * (WIN - DELAY * (self._turns - depth))

    def _value(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """The value of `state`, by searching its moves."""
        if state.wait == "over":
            return self._result(state, depth)
        if not self._budget.spend():
            raise _OutOfBudget
        if state.wait == "surprise":
            return self._expectation(state, depth, alpha, beta)
        if state.wait == "whirlpool":
            # Eight new seas cost more than they tell, so a whirlpool that is yet to come is taken to change nothing.
            return self._follow(state, finish_effect(state), depth, alpha, beta)
        lower, upper, best_move = self._known[depth].get(state, _UNKNOWN)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        if not best_move:
            _, _, best_move = self._known[depth - 1].get(state, _UNKNOWN)
        moves = self._promising(state, best_move, depth, alpha) if depth > 1 else self._ordered(state, best_move)
        best = -UNBOUNDED
        for move in moves:
            value = self._after(state, move, depth, max(alpha, best), beta)
            if value > best:
                best = value
                best_move = move
                if best >= beta:
                    break
        if best > alpha:
            self._merit[state.turn][state.steps][best_move] += depth * depth
        lower = best if best > alpha else -UNBOUNDED
        upper = best if best < beta else UNBOUNDED
        self._known[depth][state] = (lower, upper, best_move)
        return best

    def _expectation(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """The mean over the bag. It stops early once the tokens that are left cannot bring it inside the window."""
        total = 0.0
        share_left = 1.0
        for token, count in state.chances():
            share = count / len(state.bag)
            share_left -= share
            # At `low` the mean cannot pass alpha even if every other token wins. At `high` it reaches beta even if
            # every other token loses.
            low = (alpha - total - share_left * WIN) / share
            high = (beta - total + share_left * WIN) / share
            value = self._after(state, token, depth, low, high)
            total += share * value
            if value <= low:
                return min(alpha, total + share_left * WIN)
            if value >= high:
                return max(beta, total - share_left * WIN)
        return total

    def _promising(self, state: State, earlier_best: str, depth: int, alpha: float) -> Iterator[str]:
        """The few moves that are worth a search beyond this turn, and always at least one.

        The best move of an earlier search comes first, as it often makes the others needless. Then come those that
        stand best at the end of this turn.
        """
        width = WIDTH if state.wait == "step" else WIDTH // 2
        if earlier_best:
            yield earlier_best
            width -= 1
        others = [move for move in state.moves() if move != earlier_best]
        values = {move: self._after(state, move, 1, -UNBOUNDED, UNBOUNDED) for move in others}
        others.sort(key=values.__getitem__, reverse=True)
        for rank, move in enumerate(others[:width]):
            is_first = rank == 0 and not earlier_best
            if is_first or values[move] + MARGIN * (depth - 1) > alpha:
                yield move

    def _ordered(self, state: State, earlier_best: str) -> list[str]:
        """Every move: the best of an earlier search, then by urgency, then by how good it has been elsewhere."""
        merit = self._merit[state.turn][state.steps]
        return sorted(
            state.moves(), key=lambda move: (move == earlier_best, _urgency(state, move), merit[move]), reverse=True
        )


def _urgency(state: State, move: str) -> int:
    """1 for a capture, to be tried first. -1 for a surprise, which takes the longest to search. Otherwise 0."""
    wait, _, target = MOVES[move]
    if wait != "step" or move == PASS:
        return 0
    if state.school(1 - state.turn) >> target & 1:
        return 1
    return -1 if state.sea.terrain[target] == SURPRISE else 0


BEYOND = UNBOUNDED  # Its name in release 1.

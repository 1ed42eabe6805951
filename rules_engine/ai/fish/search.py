"""Alpha-beta over whole turns, one turn deeper each time, with the bag as chance. It can stop at any moment."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.play import go_on
from rules_engine.little_big_fish.position import QUIET_LIMIT

WIN = 1.0
DELAY = 0.001
"""What a win loses for each turn that it takes."""
BEYOND = 2.0
"""More than any value."""
DRAW = -0.3
"""What a draw is worth to the searcher: less than an even game, so that it presses on."""
MARGIN = 0.12
"""How much one more turn of search is expected to change a value, at most."""


class _Spent(Exception):
    """The budget has run out."""


class Search:
    """One decision. Values are those of the side to act, and `depth` is the turns still to be searched."""

    def __init__(self, root: State, evaluate: Callable[[State], float], budget: Budget) -> None:
        self._root, self._evaluate, self._budget = root, evaluate, budget
        self._turns = 0
        self._guesses: dict[State, float] = {}
        self._known: dict[State, tuple[int, float, float, str]] = {}
        """Each searched position's depth, lower and upper bound, and best move."""
        self._merit = [defaultdict[str, int](int) for _ in range(6)]
        """For each side and number of steps left, how often each move has been the best."""

    def best(self, rng: Random, max_turns: int) -> str:
        moves = self._root.moves()
        rng.shuffle(moves)
        moves = self._ordered(self._root, moves)
        try:
            for self._turns in range(1, max_turns + 1):
                alpha = -BEYOND
                for move in list(moves):
                    value = self._after(self._root, move, self._turns, alpha, BEYOND)
                    if value > alpha:
                        alpha = value
                        moves.remove(move)
                        moves.insert(0, move)
                if alpha >= WIN - DELAY * self._turns:
                    break
        except _Spent:
            pass
        return moves[0]

    def _after(self, state: State, move: str, depth: int, alpha: float, beta: float) -> float:
        return self._follow(state, state.play(move), depth, alpha, beta)

    def _follow(self, state: State, child: State, depth: int, alpha: float, beta: float) -> float:
        """The value of `child` to the side that acts in `state`."""
        if child.turn == state.turn:
            return self._value(child, depth, alpha, beta)
        if child.wait == "start":
            return -self._value(child, depth, -beta, -alpha)
        guess = self._guesses.get(child)
        if guess is None:
            guess = self._guesses[child] = -self._guess(child)
        if depth <= 1 or guess + MARGIN * (depth - 1) <= alpha:
            return guess
        return -self._value(child, depth - 1, -beta, -alpha)

    def _guess(self, state: State) -> float:
        """The evaluation, which fades into a draw as the turns without a capture run out."""
        fade = (state.quiet / QUIET_LIMIT) ** 2
        return (1 - fade) * 0.98 * self._evaluate(state) + fade * self._draw(state)

    def _draw(self, state: State) -> float:
        return DRAW if state.turn == self._root.turn else -DRAW

    def _value(self, state: State, depth: int, alpha: float, beta: float) -> float:
        if state.wait == "over":
            mine, theirs = state.scores[state.turn], state.scores[1 - state.turn]
            return (mine - theirs) * (WIN - DELAY * (self._turns - depth)) or self._draw(state)
        if not self._budget.spend():
            raise _Spent
        if state.wait == "surprise":
            return self._expectation(state, depth, alpha, beta)
        if state.wait == "whirlpool" and (depth == 1 or depth < self._turns):
            # Eight new seas cost more than they tell, so beyond this turn a whirlpool is taken to change nothing.
            return self._follow(state, go_on(state), depth, alpha, beta)
        searched, lower, upper, favourite = self._known.get(state, (0, 0.0, 0.0, ""))
        if searched >= depth:
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper
        best = -BEYOND
        for move in self._ordered(state, state.moves(), favourite):
            value = self._follow(state, state.play(move), depth, max(alpha, best), beta)
            if value > best:
                best, favourite = value, move
                if best >= beta:
                    break
        if best > alpha:
            self._merit[3 * state.turn + state.steps][favourite] += depth * depth
        self._known[state] = depth, best if best > alpha else -BEYOND, best if best < beta else BEYOND, favourite
        return best

    def _expectation(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """The mean over the bag. It stops early once the tokens that are left cannot bring it inside the window."""
        total, left = 0.0, 1.0
        for token, count in state.chances():
            share = count / len(state.bag)
            left -= share
            low, high = (alpha - total - left * WIN) / share, (beta - total + left * WIN) / share
            value = self._after(state, token, depth, low, high)
            total += share * value
            if value <= low:
                return min(alpha, total + left * WIN)
            if value >= high:
                return max(beta, total - left * WIN)
        return total

    def _ordered(self, state: State, moves: list[str], favourite: str = "") -> list[str]:
        """The best move of an earlier search, then captures, then the moves that have been good elsewhere."""
        moves.sort(key=self._merit[3 * state.turn + state.steps].__getitem__, reverse=True)
        if state.wait == "step" and len(moves) > 1:
            enemy = state.school(1 - state.turn)
            moves = [move for move in moves if enemy >> MOVES[move].second & 1] + [
                move for move in moves if not enemy >> MOVES[move].second & 1
            ]
        if favourite:
            moves.remove(favourite)
            moves.insert(0, favourite)
        return moves

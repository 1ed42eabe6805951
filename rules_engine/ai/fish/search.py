"""Alpha-beta over whole turns, one turn deeper each time, with the bag as chance. It can stop at any moment."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from rules_engine.ai.budget import Budget
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.play import go_on
from rules_engine.little_big_fish.position import QUIET_LIMIT
from rules_engine.little_big_fish.sea import SURPRISE

WIN = 1.0
DELAY = 0.001
"""What a win loses for each turn that it takes."""
UNPROVEN = 0.98
"""The most that an evaluation can be worth: less than any win."""
BEYOND = 2.0
"""More than any value."""
DRAW = -0.3
"""What a draw is worth to the searcher: less than an even game, so that it presses on."""
MARGIN = 0.12
"""How much one more turn of search is expected to change a value, at most."""
WIDTH = 4
"""How many steps from one position are followed beyond the turn. Other choices get half as many."""
_UNKNOWN = (-BEYOND, BEYOND, "")


class _Spent(Exception):
    """The budget has run out."""


class Search:
    """One decision. Values are those of the side to act, and `depth` is the turns still to be searched."""

    def __init__(self, root: State, evaluate: Callable[[State], float], budget: Budget) -> None:
        self._root, self._evaluate, self._budget = root, evaluate, budget
        self._turns = 1
        self._guesses: dict[State, float] = {}
        self._known = defaultdict[int, dict[State, tuple[float, float, str]]](dict)
        """For each depth, each searched position's lower and upper bound, and best move."""
        self._merit = [defaultdict[str, int](int) for _ in range(6)]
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
        with suppress(_Spent):
            for move in moves:
                after_one_turn[move] = self._after(root, move, 1, -BEYOND, BEYOND)
                choice = max(after_one_turn, key=after_one_turn.__getitem__)
            moves.sort(key=after_one_turn.__getitem__, reverse=True)
            alpha = after_one_turn[choice]
            while self._turns < max_turns and alpha < WIN - DELAY * self._turns:
                self._turns += 1
                alpha = -BEYOND
                others = [move for move in moves if move != choice]
                for move in [choice, *others]:
                    if after_one_turn[move] + MARGIN * self._turns <= alpha:
                        continue  # Too far behind to catch up.
                    value = self._after(root, move, self._turns, alpha, BEYOND)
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
        return (1 - fade) * UNPROVEN * self._evaluate(state) + fade * self._draw(state)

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
        if state.wait == "whirlpool":
            # Eight new seas cost more than they tell, so a whirlpool that is yet to come is taken to change nothing.
            return self._follow(state, go_on(state), depth, alpha, beta)
        lower, upper, favourite = self._known[depth].get(state, _UNKNOWN)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        favourite = favourite or self._known[depth - 1].get(state, _UNKNOWN)[2]
        best = -BEYOND
        for move in self._promising(state, favourite, depth, alpha) if depth > 1 else self._ordered(state, favourite):
            value = self._after(state, move, depth, max(alpha, best), beta)
            if value > best:
                best, favourite = value, move
                if best >= beta:
                    break
        if best > alpha:
            self._merit[3 * state.turn + state.steps][favourite] += depth * depth
        self._known[depth][state] = best if best > alpha else -BEYOND, best if best < beta else BEYOND, favourite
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

    def _promising(self, state: State, favourite: str, depth: int, alpha: float) -> Iterator[str]:
        """The best move of an earlier search, which often settles the matter; then the best by the end of this turn."""
        if favourite:
            yield favourite
        values = {move: self._after(state, move, 1, -BEYOND, BEYOND) for move in state.moves() if move != favourite}
        width = (WIDTH if state.wait == "step" else WIDTH // 2) - bool(favourite)
        for rank, move in enumerate(sorted(values, key=values.__getitem__, reverse=True)[:width]):
            if values[move] + MARGIN * (depth - 1) > alpha or not (rank or favourite):
                yield move

    def _ordered(self, state: State, favourite: str) -> list[str]:
        """Every move: the best of an earlier search, then by urgency, then by how good it has been elsewhere."""
        merit = self._merit[3 * state.turn + state.steps]
        return sorted(
            state.moves(), key=lambda move: (move == favourite, _urgency(state, move), merit[move]), reverse=True
        )


def _urgency(state: State, move: str) -> int:
    """Captures first. Surprises last, as they take the longest to search."""
    wait, _, target = MOVES[move]
    if wait != "step" or move == PASS:
        return 0
    return 1 if state.school(1 - state.turn) >> target & 1 else -(state.sea.terrain[target] == SURPRISE)

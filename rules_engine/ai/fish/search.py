"""Alpha-beta, one step deeper each time, with the bag as chance. It can stop at any moment."""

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
DELAY = 0.0005
"""What a win loses for each step that it takes."""
UNPROVEN = 0.98
"""The most that an evaluation can be worth: less than any win."""
UNBOUNDED = 2.0
"""More than any value: the bound of a window that shuts nothing out."""
DRAW = -0.3
"""What a draw is worth to the searcher: less than an even game, so that it presses on."""
MARGIN = 0.06
"""How much one more step of search is expected to change a value, at most."""
WIDTH = 4
"""A move is searched one step less deep for every this many moves that look better."""
GAP = 0.1
"""And one step less deep for every this much by which it looks worse than the best."""
SLACK = 0.05
"""How much wider than its estimate suggests the window of one surprise token is, on each side."""
_UNKNOWN = (-UNBOUNDED, UNBOUNDED, "")


class _OutOfBudget(Exception):
    """The budget has run out."""


class Search:
    """The search for one move from the position `root`. `evaluate` judges a position in which a step is next.

    Throughout, a value is that of the side to act, from -1 to 1. It is exact only between `alpha` and `beta`: outside
    them it is a bound. `depth` is the number of steps still to be searched; in a call about a move, those after that
    move. A birth, a growth or a surprise belongs to the step that caused it.
    """

    def __init__(self, root: State, evaluate: Callable[[State], float], budget: Budget) -> None:
        self._root = root
        self._evaluate = evaluate
        self._budget = budget
        self._depth = _depth_after_a_move(root, root.steps)
        """The depth of the pass that is under way. The first goes to the end of the turn."""
        self._guesses: dict[State, float] = {}
        """The value at first sight of each position in which a step or a surprise is next."""
        self._known = defaultdict[int, dict[State, tuple[float, float, str]]](dict)
        """For each depth, each searched position's lower and upper bound, and best move."""
        self._favourite: dict[State, str] = {}
        """Each position's best move in its latest search, of any depth."""
        self._merit = [[defaultdict[str, int](int) for _steps in range(3)] for _seat in range(2)]
        """For each side and number of steps left, how often each move has been the best."""
        self.value = 0.0
        """The value of the move that was chosen, once there is one."""

    def best_line(self, rng: Random, max_turns: int) -> list[str]:
        """The best move when the budget or `max_turns` runs out, then the moves of its turn that gave it its value."""
        root = self._root
        moves = root.moves()
        rng.shuffle(moves)
        moves.sort(key=lambda move: _urgency(root, move), reverse=True)
        choice = moves[0]
        choice_depth = self._depth
        max_depth = self._depth + 2 * (max_turns - 1)
        after_one_turn: dict[str, float] = {}
        with suppress(_OutOfBudget):
            for move in moves:
                after_one_turn[move] = self._after(root, move, self._depth, -UNBOUNDED, UNBOUNDED)
                choice = max(after_one_turn, key=after_one_turn.__getitem__)
                self.value = after_one_turn[choice]
            while self._depth < max_depth and self.value <= UNPROVEN:
                self._depth += 1
                alpha = -UNBOUNDED
                for move, depth in [(choice, self._depth), *_depths(after_one_turn, choice, self._depth)]:
                    if depth <= 0 or after_one_turn[move] + MARGIN * self._depth <= alpha:
                        continue  # Too far behind to catch up.
                    value = self._after(root, move, depth, alpha, UNBOUNDED)
                    if value > alpha and depth < self._depth:
                        value = self._after(root, move, self._depth, alpha, UNBOUNDED)
                    if value > alpha:
                        alpha = self.value = value
                        choice = move
                        choice_depth = self._depth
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
            depth = _depth_after_a_move(state, depth)
            state = state.play(move)
        return line

    def _after(self, state: State, move: str, depth: int, alpha: float, beta: float) -> float:
        """The value of playing `move` in `state`."""
        return self._follow(state, state.play(move), depth, alpha, beta)

    def _follow(self, state: State, child: State, depth: int, alpha: float, beta: float) -> float:
        """The value of `child` to the side that acts in `state`."""
        same_side = child.turn == state.turn
        if depth > 0 or child.wait not in ("step", "surprise"):
            return self._value(child, depth, alpha, beta) if same_side else -self._value(child, depth, -beta, -alpha)
        guess = self._guesses.get(child)
        if guess is None:
            guess = self._guess(child)
            self._guesses[child] = guess
        return guess if same_side else -guess

    def _guess(self, state: State) -> float:
        """The evaluation, which fades into a draw as the turns without a capture run out. A surprise is a mean."""
        if state.wait == "surprise":
            return sum(share * look for _, share, look in self._tokens(state))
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
        return lead * (WIN - DELAY * (self._depth - depth))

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
        lower, upper, _ = self._known[depth].get(state, _UNKNOWN)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        full_depth = _depth_after_a_move(state, depth)
        if full_depth > 0:
            best, best_move = self._best_of_the_promising(state, full_depth, alpha, beta)
        else:
            best, best_move = self._best_of_all(state, alpha, beta)
        if best > alpha:
            self._merit[state.turn][state.steps][best_move] += depth * depth
        if best > alpha or state not in self._favourite:
            self._favourite[state] = best_move
        lower = best if best > alpha else -UNBOUNDED
        upper = best if best < beta else UNBOUNDED
        self._known[depth][state] = (lower, upper, best_move)
        return best

    def _best_of_all(self, state: State, alpha: float, beta: float) -> tuple[float, str]:
        """The best value and move where the search ends. Likely moves come first, as one above `beta` is enough."""
        favourite = self._favourite.get(state)
        merit = self._merit[state.turn][state.steps]
        moves = state.moves()
        moves.sort(key=lambda move: (move == favourite, _urgency(state, move), merit[move]), reverse=True)
        best = -UNBOUNDED
        best_move = ""
        for move in moves:
            value = self._follow(state, state.play(move), 0, alpha, beta)
            if value > best:
                best = value
                best_move = move
                if best >= beta:
                    break
        return best, best_move

    def _best_of_the_promising(self, state: State, full_depth: int, alpha: float, beta: float) -> tuple[float, str]:
        """The best value and move, where a move is searched the less deep the worse it looks at first sight.

        The best move of an earlier search comes first, as it often makes the others needless.
        """
        favourite = self._favourite.get(state, "")
        best = -UNBOUNDED
        best_move = favourite
        if favourite:
            best = self._after(state, favourite, full_depth, alpha, beta)
            if best >= beta:
                return best, best_move
        looks = {move: self._follow(state, state.play(move), 0, -UNBOUNDED, UNBOUNDED) for move in state.moves()}
        for move, depth in _depths(looks, favourite, full_depth):
            alpha = max(alpha, best)
            value = looks[move]
            if depth > 0 and value + MARGIN * full_depth > alpha:
                value = self._after(state, move, depth, alpha, beta)
            if value > alpha and depth < full_depth:  # It is better than it looked, so it has earned the full depth.
                value = self._after(state, move, full_depth, alpha, beta)
            if value > best:
                best = value
                best_move = move
                if best >= beta:
                    break
        return best, best_move

    def _expectation(self, state: State, depth: int, alpha: float, beta: float) -> float:
        """The mean over the bag.

        Each token is taken to stay about as far from the mean as it is at first sight, which gives it a narrow window.
        """
        tokens = self._tokens(state)
        mean_look = sum(share * look for _, share, look in tokens)
        mean = 0.0
        for child, share, look in tokens:
            offset = look - mean_look
            mean += share * self._follow(state, child, depth, alpha + offset - SLACK, beta + offset + SLACK)
        return mean

    def _tokens(self, state: State) -> list[tuple[State, float, float]]:
        """For each token in the bag: the position after it, its chance, and its value at first sight."""
        tokens = []
        for token, count in state.chances():
            child = state.play(token)
            tokens.append((child, count / len(state.bag), self._follow(state, child, 0, -UNBOUNDED, UNBOUNDED)))
        return tokens


def _depth_after_a_move(state: State, depth: int) -> int:
    """Return the depth that is left after a move. Only a step uses up depth."""
    return depth - 1 if state.wait == "step" else depth


def _depths(looks: dict[str, float], favourite: str, full_depth: int) -> Iterator[tuple[str, int]]:
    """Each move but `favourite`, the best-looking first, with the depth that its looks deserve. That may be below 0."""
    best_look = max(looks.values())
    others = sorted([move for move in looks if move != favourite], key=looks.__getitem__, reverse=True)
    for rank, move in enumerate(others, start=1 if favourite else 0):
        yield move, full_depth - int(rank / WIDTH + (best_look - looks[move]) / GAP)


def _urgency(state: State, move: str) -> int:
    """1 for a capture, to be tried first. -1 for a surprise, which takes the longest to search. Otherwise 0."""
    wait, _, target = MOVES[move]
    if wait != "step" or move == PASS:
        return 0
    if state.school(1 - state.turn) >> target & 1:
        return 1
    return -1 if state.sea.terrain[target] == SURPRISE else 0

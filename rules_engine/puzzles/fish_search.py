"""Exhaustive search in Little Big Fish: can one side force a win, whatever the other side and the bag do?"""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache

from rules_engine.bits import contains, members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.legal import steps
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.position import CATCH_TO_WIN
from rules_engine.little_big_fish.sea import BIRTH, OPEN, SURPRISE, Sea
from rules_engine.little_big_fish.squares import ADJACENT


class Prover:
    """Decides whether the seat `solver` can force a win, and remembers what it has worked out.

    `turns` is always the number of turns that the solver has left, including any that it is in the middle of.
    """

    def __init__(self, solver: int) -> None:
        self._solver = solver
        self._known: dict[tuple[State, int], bool] = {}
        self._escapes = defaultdict[str, int](int)
        """How often each move has stopped a win. Trying those moves first ends most searches early."""

    def wins(self, state: State, turns: int) -> bool:
        """Whether the solver is sure to win from `state` within `turns`."""
        if state.wait == "over":
            return has_won(state, self._solver)
        if turns <= 0:
            return False
        answer = self._known.get((state, turns))
        if answer is None:
            answer = self._search(state, turns)
            self._known[state, turns] = answer
        return answer

    def wins_after(self, state: State, move: str, turns: int) -> bool:
        """Whether the solver is sure to win once `move` is played in `state`."""
        after = state.play(move)
        return self.wins(after, self.turns_left(state, after, turns))

    def turns_left(self, before: State, after: State, turns: int) -> int:
        """What is left of `turns` after the move that led from `before` to `after`."""
        if before.turn == self._solver and after.turn != self._solver:
            return turns - 1
        return turns

    def right_turns(self, state: State, turns: int) -> Iterator[tuple[State, list[str]]]:
        """Each way to finish the solver's turn that keeps its win sure: the position reached, and the moves."""
        for move in state.moves():
            if not self.wins_after(state, move, turns):
                continue
            after = state.play(move)
            if _ends_turn(after, self._solver):
                yield after, [move]
            else:
                for end, rest in self.right_turns(after, turns):
                    yield end, [move, *rest]

    def _search(self, state: State, turns: int) -> bool:
        if state.turn == self._solver:
            if turns == 1:
                return wins_this_turn(state)
            if state.wait != "surprise":
                return any(self.wins_after(state, move, turns) for move in state.moves())
        # The opponent or the bag is to act, so one move that escapes is enough.
        for move in sorted(state.moves(), key=self._escapes.__getitem__, reverse=True):
            if not self.wins_after(state, move, turns):
                self._escapes[move] += 1
                return False
        return True


def has_won(state: State, seat: int) -> bool:
    """Whether the game is over, with `seat` as its only winner."""
    outcome = state.outcome
    return outcome is not None and outcome.winners == (seat,)


def fish_needed(state: State, seat: int) -> int:
    """How many more fish `seat` must eat to win."""
    short_of_five = CATCH_TO_WIN - len(state.eaten[seat])
    enemies_to_spare = state.school(1 - seat).bit_count() - state.floor
    return min(short_of_five, enemies_to_spare)


def wins_this_turn(state: State) -> bool:
    """Whether the side to act is sure to win before its turn ends."""
    if state.wait == "surprise":
        return all(_wins_this_turn_after(state, token) for token in state.moves())
    return any(_wins_this_turn_after(state, move) for move in _moves_that_may_win(state))


def winning_turns(state: State) -> list[list[str]]:
    """Each way for the side to act to win before its turn ends, without a token or a step that it could leave out."""
    if state.wait == "surprise":
        return []
    found = []
    for move in _moves_that_may_win(state):
        after = state.play(move)
        if has_won(after, state.turn):
            found.append([move])
        elif not _ends_turn(after, state.turn):
            found += [[move, *rest] for rest in winning_turns(after)]
    return [moves for moves in found if len(moves) == 1] or found


def _wins_this_turn_after(state: State, move: str) -> bool:
    after = state.play(move)
    if after.wait == "over":
        return has_won(after, state.turn)
    return after.turn == state.turn and wins_this_turn(after)


def _moves_that_may_win(state: State) -> list[str]:
    """The legal moves, less the steps that provably come too late to win this turn.

    Only eating and the fisherman take enemies away. While the bag has another token for each step that is left, the
    fisherman cannot be counted on, so each fish that is needed costs a step.
    """
    other_tokens = len(state.bag) - state.bag.count("F")
    if state.wait != "step" or other_tokens < state.steps:
        return state.moves()
    needed = fish_needed(state, state.turn)
    if needed > state.steps:
        return []
    if needed == state.steps:
        enemies = state.school(1 - state.turn)
        return [move for move in steps(state) if contains(enemies, MOVES[move].target)]
    return _steps_towards_a_meal(state)


def _steps_towards_a_meal(state: State) -> list[str]:
    """Every first step that eats, or after which the same fish or its newborn might. Some of them lead to nothing.

    No other first step is needed to eat one fish: any other fish that eats second could have eaten first.
    """
    enemies = state.school(1 - state.turn)
    edible_by_size = (enemies & ~state.medium & ~state.large, enemies & ~state.large, enemies)
    terrain = state.sea.terrain
    beyond = _squares_beyond(state.sea)
    may_only_spin = "B" not in state.bag and "G" not in state.bag
    found = []
    for move in steps(state):
        _, origin, target = MOVES[move]
        if enemies >> target & 1:
            return [move]
        if terrain[target] == OPEN:
            is_promising = beyond[target] & edible_by_size[state.size(origin)]
        elif terrain[target] == SURPRISE and may_only_spin:  # A whirlpool can bring any fish within reach.
            is_promising = True
        else:  # The fish may grow.
            is_promising = beyond[target] & enemies
        if is_promising:
            found.append(move)
    return found


@lru_cache(maxsize=256)
def _squares_beyond(sea: Sea) -> tuple[int, ...]:
    """For each square, everywhere that the next step could go, by a fish that lands there or one born next to it."""
    one_step = [sum(target for target, _ in routes) for routes in sea.small_steps]
    beyond = list(one_step)
    for square, terrain in enumerate(sea.terrain):
        if terrain in (BIRTH, SURPRISE):
            for cradle in members(ADJACENT[square] & ~sea.wrecks):
                beyond[square] |= one_step[cradle]
    return tuple(beyond)


def whole_turns(state: State, *, with_tokens: bool) -> dict[State, list[str]]:
    """Each position in which the side to act can end its turn, with the shortest list of moves that gets there.

    Unless `with_tokens` is set, the turns that draw from the bag are left out.
    """
    ends: dict[State, list[str]] = {}
    seen = {state}
    unfinished = deque[tuple[State, list[str]]]([(state, [])])
    while unfinished:
        position, moves = unfinished.popleft()
        if position.wait == "surprise" and not with_tokens:
            continue
        for move in position.moves():
            after = position.play(move)
            if after in seen:
                continue
            seen.add(after)
            if _ends_turn(after, state.turn):
                ends[after] = [*moves, move]
            else:
                unfinished.append((after, [*moves, move]))
    return ends


def _ends_turn(after: State, seat: int) -> bool:
    """Whether a move by `seat` that led to `after` was the last of its turn."""
    return after.turn != seat or after.wait == "over"

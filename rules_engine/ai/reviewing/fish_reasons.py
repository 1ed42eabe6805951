"""Little Big Fish: what can be said for certain about two ways to play a turn."""

from rules_engine.ai.reviewing.fish_search import lines
from rules_engine.ai.reviewing.results import Line, Reason
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.position import SIZES

_NO_FISH = -1


def explain(before: State, played: Line, better: Line) -> Reason:
    """The weightiest reason that is true of two lines from `before`, when neither is a proved win or loss."""
    seat = before.turn
    after_played = _after(before, played)
    after_better = _after(before, better)
    ended_turn = after_played.turn != seat

    has_step_left = not ended_turn and after_played.steps > 0
    if after_played.eaten == before.eaten and after_better.eaten != before.eaten and not has_step_left:
        return Reason.MISSED_MEAL
    if ended_turn and after_better.turn != seat:
        at_risk = _biggest_meal(after_played)
        still_at_risk = _biggest_meal(after_better)
        if at_risk > still_at_risk:
            return Reason.LEFT_FISH if still_at_risk == _NO_FISH else Reason.LEFT_BIGGER_FISH
    if ended_turn and "grow" in better and "grow" not in played:
        return Reason.MISSED_GROWTH
    if ended_turn and _gives_birth(better) and not _gives_birth(played):
        return Reason.MISSED_BIRTH
    if after_played.wait == "surprise" and after_better.wait != "surprise":
        return Reason.GAMBLED
    return Reason.BETTER_CHANCES


def _after(state: State, line: Line) -> State:
    for move in line:
        state = state.play(move)
    return state


def _gives_birth(line: Line) -> bool:
    return any(move.startswith("birth:") for move in line)


def _biggest_meal(state: State) -> int:
    """The size of the biggest fish that the side to move can eat in its turn, without drawing a token."""
    eaten = state.eaten[state.turn]
    catches = {end.eaten[state.turn] for end in lines(state)}
    sizes = [
        size for size, letter in enumerate(SIZES) for catch in catches if catch.count(letter) > eaten.count(letter)
    ]
    return max(sizes, default=_NO_FISH)

"""Little Big Fish: each side's chance of winning, from the computer's features and the review's own weights."""

from rules_engine.ai.fish.evaluation import FEATURES, Evaluation
from rules_engine.ai.reviewing import weights
from rules_engine.ai.reviewing.results import Chances, final_chances
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.position import QUIET_LIMIT

evaluation = Evaluation({name: weights.FISH.get(name, (0.0, 0.0)) for name in FEATURES})


def chance_of_mover(state: State) -> float:
    """The chance of the side that is about to start its turn."""
    return chance_from_lead(state, evaluation(state))


def chance_from_lead(state: State, lead: float) -> float:
    """Turn a lead, from -1 to 1, into a chance. It fades to a half as a draw comes near."""
    fade = (state.quiet / QUIET_LIMIT) ** 4
    return 0.5 + 0.5 * (1 - fade) * lead


def chances(state: State) -> Chances:
    """Orange's chance, then pink's. A turn that is under way is judged as if it were about to start."""
    if outcome := state.outcome:
        return final_chances(outcome, state.seats)
    if state.wait == "start":
        return (0.5, 0.5)
    return by_seat(state, chance_of_mover(state))


def by_seat(state: State, mover: float) -> Chances:
    """Orange's chance, then pink's, from that of the side to act."""
    return (1 - mover, mover) if state.turn else (mover, 1 - mover)

"""The warning on a move that ends the turn with a fish in danger."""

from enum import IntEnum

from rules_engine.little_big_fish import State, danger


class Risk(IntEnum):
    """How sure it is that the enemy can then take a fish."""

    NONE = 0
    LUCK = 1
    """The loss depends on what comes out of the bag, for either player."""
    DANGER = 2


SIGNS = {Risk.LUCK: "🎲", Risk.DANGER: "⚠"}


def risk_of(state: State, move: str) -> Risk:
    """Return the risk that `move` runs, if any growth, birth or other choice left in the turn is made for the best."""
    after = state.play(move)
    if after.outcome:
        return Risk.NONE
    if after.turn != state.turn:
        if danger.exposed(after, state.turn):
            return Risk.DANGER
        return Risk.LUCK if danger.exposed_to_luck(after, state.turn) else Risk.NONE
    if after.steps:
        return Risk.NONE
    if chances := after.chances():
        risks = {risk_of(after, token) for token, _ in chances}
        return risks.pop() if len(risks) == 1 else Risk.LUCK
    return min(risk_of(after, choice) for choice in after.moves())

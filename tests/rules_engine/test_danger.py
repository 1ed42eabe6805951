"""Reach and exposure in Little Big Fish, against playing out every turn."""

from random import Random

import pytest

from rules_engine.bits import mask_of
from rules_engine.little_big_fish import parse, set_up
from rules_engine.little_big_fish.danger import exposed, exposed_to_luck, reach
from rules_engine.little_big_fish.events import Ate, Hooked, Spun, Swam
from rules_engine.little_big_fish.position import LARGE, MEDIUM, NOWHERE, SMALL
from rules_engine.little_big_fish.squares import SQUARES, spun


def position(orange, pink, plankton="BGRY", eaten="-"):
    """A position with orange's plankton and catch as given, on this sea:

    6  . ? . . # .
    5  + # B + G #
    4  . # . . ? .
    3  . R . . # .
    2  # + # + Y ?
    1  . ? . . # .
       a b c d e f
    """
    return parse(
        f"lbf tiles=B0,G0,R0,Y0 orange={orange} pink={pink} turn=pink steps=2 wait=step"
        f" eaten={eaten},- plankton={plankton},BGRY bag=BBFFGGWW quiet=0 floor=0"
    )


def squares(*names):
    return mask_of(SQUARES[name] for name in names)


def every_event(state, seat):
    """The events of every way to play the rest of this turn, up to a surprise."""
    if state.turn != seat or state.wait in ("surprise", "over"):
        return
    for move in state.moves():
        after = state.play(move)
        yield from state.events(move, after)
        yield from every_event(after, seat)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_they_agree_with_playing_out_every_turn(seed):
    rng = Random(seed)
    state = set_up(rng, last_fish_loses=seed % 3 == 0)
    threats = 0
    while not state.outcome:
        for seat in (0, 1):
            events = list(every_event(state._replace(turn=seat, steps=2, wait="step", at=NOWHERE), seat))
            steps = sorted((event for event in events if isinstance(event, Swam)), key=lambda step: step.size)
            prey = mask_of(event.square for event in events if isinstance(event, Ate))
            assert reach(state, seat) == {step.target: step.size for step in steps}, state
            assert exposed(state, 1 - seat) == prey, state
            threats += prey.bit_count()
        state = state.play(rng.choice(state.moves()))
    assert threats > 0
    assert reach(state, 0) == {}
    assert exposed(state, 0) == 0


def every_loss(state, seat, first_square=tuple(range(36))):
    """Where each enemy stood that `seat` can eat or hook in the rest of this turn, with any tokens."""
    if state.turn != seat or state.wait == "over":
        return
    for move in [token for token, _ in state.chances()] or state.moves():
        after = state.play(move)
        moved = first_square
        for event in state.events(move, after):
            if isinstance(event, Ate) or (isinstance(event, Hooked) and event.owner != seat):
                yield first_square[event.square]
            elif isinstance(event, Spun):
                moved = [first_square[spun(square, event.quadrant, 4 - event.quarters)] for square in range(36)]
        yield from every_loss(after, seat, moved)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_the_threats_that_need_luck_agree_with_playing_out_every_turn_and_token(seed):
    rng = Random(seed)
    state = set_up(rng)
    threats = 0
    while not state.outcome:
        if state.wait == "step" and state.steps == 2:
            victim = 1 - state.turn
            lost = mask_of(set(every_loss(state, state.turn)))
            assert exposed_to_luck(state, victim) == lost & ~exposed(state, victim), state
            threats += exposed_to_luck(state, victim).bit_count()
        state = state.play(rng.choice(state.moves()))
    assert threats > 0


def test_a_fish_that_grows_on_the_way_eats_a_bigger_one():
    assert exposed(position("Sa3", "Mc3"), 1) == squares("c3")
    assert exposed(position("Sa3", "Mc3", plankton="BGY"), 1) == 0


def test_a_size_is_that_of_the_fish_as_it_arrives():
    sizes = reach(position("Ma3", "Sf6"), 0)
    assert sizes[SQUARES["b3"]] == MEDIUM
    assert sizes[SQUARES["c3"]] == LARGE


def test_a_newborn_takes_the_second_step():
    state = position("Ld1", "Sd4")
    assert exposed(state, 1) == squares("d4")
    assert reach(state, 0)[SQUARES["d4"]] == SMALL


def test_a_turn_is_not_followed_past_a_surprise():
    assert exposed(position("Lf4", "Sd4"), 1) == 0


def test_no_step_follows_the_winning_catch():
    assert exposed(position("Lc3", "Sd3,Sd4", eaten="SSS"), 1) == squares("d3", "d4")
    assert exposed(position("Lf4", "Sf2,Sf3", eaten="SSS"), 1) == squares("f2", "f3")
    assert exposed(position("Lf4", "Sf2,Sf3", eaten="SSSS"), 1) == squares("f3")

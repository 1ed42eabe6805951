"""How the computer plays Go Monster!, and what it can and cannot know."""

from random import Random

import pytest

from rules_engine import ai, go_monster, history, roll
from rules_engine.ai.monster.beliefs import Beliefs, track_hands
from rules_engine.bits import mask_of, members
from rules_engine.go_monster.cards import OF_VALUE, VALUES, value_of
from tests.diagrams import monster

SEEDS = range(6)


def after(start, *moves):
    """The view and the history of the seat that is to act after `moves`."""
    state = start
    for move in moves:
        state = state.play(move)
    return state.view(state.turn), history(start, moves, state.turn)


def choices(level, view, events=()):
    return {ai.choose(view, level, Random(seed), events, steps=60) for seed in SEEDS}


def decisions(seats, seed):
    """Each position of a random game at which a player acts, with what that player has seen."""
    rng, events = Random(seed), []
    state = go_monster.set_up(rng, seats)
    while not state.outcome:
        if not state.chances():
            yield state, [event.seen_by(state.turn) for event in events]
        move = roll(state.chances(), rng) if state.chances() else rng.choice(state.moves())
        events += state.events(move)
        state = state.play(move)


@pytest.mark.parametrize("level", ai.LEVELS)
@pytest.mark.parametrize("last", ["draw:5g", "draw:4g"])  # Seat 0 must then ask, or pair.
def test_two_games_that_differ_only_in_hidden_cards_get_the_same_move(level, last):
    one = after(monster("4r,8g,Jo/2r,3o,Kg"), "ask:8:1", last, "ask:K:0", "draw:9m")
    other = after(monster("4r,8g,Jo/5m,Jr,Km"), "ask:8:1", last, "ask:K:0", "draw:4o")
    for seed in SEEDS:
        first, second = (ai.choose(view, level, Random(seed), events, steps=5) for view, events in (one, other))
        assert first == second


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_choice_is_the_same_whatever_the_hidden_cards_are(seats):
    rng = Random(0)
    for state, events in decisions(seats, 1):
        hidden = members(state.pile | sum(state.hands) ^ state.hands[state.turn])
        rng.shuffle(hidden)
        hands = [
            hand if seat == state.turn else mask_of(hidden.pop() for _ in members(hand))
            for seat, hand in enumerate(state.hands)
        ]
        worlds = state, state._replace(hands=tuple(hands), pile=mask_of(hidden))
        assert len({ai.choose(each.view(each.turn), "hard", Random(2), events, steps=3) for each in worlds}) == 1


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_beliefs_never_rule_out_the_truth(seats, seed):
    rng = Random(seed)
    for state, events in decisions(seats, seed):
        view, remembered = state.view(state.turn), events[rng.choice([0, len(events) // 2]) :]
        beliefs = Beliefs(view, remembered)
        assert [hand.bit_count() for hand in beliefs.deal(rng)] == list(view.hand_sizes)
        for seat, hand in enumerate(track_hands(view, remembered)):
            held = {value_of(card) for card in members(state.hands[seat])}
            assert hand.shown <= held
            assert len(hand.shown) + len(hand.singles) + len(hand.recent) == view.hand_sizes[seat]
            if seat != state.turn:
                assert all(beliefs.chance(seat, value) > 0 for value in held)


def test_an_ask_shows_a_value_and_a_miss_rules_one_out_until_the_next_draw():
    start = monster("4r,8g/2r,3o,Kg/5r,6r", turn=1)
    king = VALUES.index("K")
    eight = VALUES.index("8")
    moves = "ask:K:2", "draw:9m", "ask:5:0", "draw:7m"
    beliefs = Beliefs(*after(start, *moves))
    assert beliefs.chance(1, king) == 1
    assert beliefs.chance(2, king) > 0
    assert beliefs.chance(2, king) < beliefs.chance(2, eight)
    assert all(beliefs.deal(Random(seed))[1] & OF_VALUE[king] for seed in SEEDS)
    assert Beliefs(*after(start, *moves, "ask:8:1")).chance(1, eight) == 0


def test_every_level_but_easy_asks_for_what_was_just_asked_for():
    seen = after(monster("4r,8g,Jo/2r,Kg/5r,8r", turn=2), "ask:8:1", "draw:9m")
    assert choices("hard", *seen) == {"ask:8:2"}
    assert choices("strong", *seen) == {"ask:8:2"}
    assert choices("normal", *seen) == {"ask:8:2"}
    assert choices("casual", *seen) == {"ask:8:2"}
    assert len(choices("easy", *seen)) > 1


def test_casual_forgets_an_ask_from_earlier_in_the_round():
    seen = after(monster("4r,8g,Jo/2r,8o/5r,Kr", turn=1), "ask:8:2", "draw:9m", "ask:5:1", "draw:3m")
    assert choices("normal", *seen) == {"ask:8:1"}
    assert choices("casual", *seen) != {"ask:8:1"}


def test_only_strong_and_hard_remember_an_ask_from_long_ago():
    misses = ["ask:4:1", "draw:Am", "ask:2:0", "draw:3m", "ask:4:1", "draw:Km", "ask:2:0", "draw:5m"]
    seen = after(monster("4r,Jo/2r,Kg", turn=1), "ask:K:0", "draw:9m", *misses)
    assert choices("hard", *seen) == {"ask:K:1"}
    assert choices("strong", *seen) == {"ask:K:1"}
    assert choices("normal", *seen) != {"ask:K:1"}


def test_hard_asks_for_the_pair_that_would_smash():
    assert choices("hard", monster("4r,8g/3o,9r", monsters="a9,i9,i1,a1", buildings="a8,e5").view(0)) == {"ask:4:1"}


@pytest.mark.parametrize("level", ai.LEVELS[1:])
def test_a_building_in_reach_is_smashed(level):
    view = monster("2r,2g,8g/3o,9r", buildings="a8,e5", wait="pair").view(0)
    assert choices(level, view) == {"pair:2r,2g:a8"}


@pytest.mark.parametrize(("smashed", "ends"), [("3/0", True), ("0/3", False)])
def test_hard_smashes_the_last_building_only_to_win(smashed, ends):
    state = monster("2r,2g,8g/3o,9r", buildings="a8", smashed=smashed, wait="pair")
    assert {bool(state.play(move).outcome) for move in choices("hard", state.view(0))} == {ends}


def test_hard_uses_one_pair_to_bring_a_monster_in_reach_of_the_next():
    state = monster("Ar,Ag,4r,4g/3o,9r", monsters="a9,i9,i1,a1", buildings="a7,e1", wait="pair")
    for move in choices("hard", state.view(0)):
        assert state.play(move).monsters[0] == go_monster.city.SQUARES["a8"]


def test_strong_overlooks_where_it_leaves_a_monster():
    state = monster("Ar,Ag,4r,4g/3o,9r", monsters="a9,i9,i1,a1", buildings="a7,e1", wait="pair")
    stops = {state.play(move).monsters[0] for move in choices("strong", state.view(0))}
    assert stops != {go_monster.city.SQUARES["a8"]}


def test_a_history_from_another_game_does_no_harm():
    *_, (_, events) = decisions(2, 0)
    state = monster("2r,2g,8g/3o,9r", wait="pair")
    assert choices("hard", state.view(0), events) <= set(state.moves())

"""What every game promises, checked over seeded random games."""

import pickle
from itertools import pairwise
from random import Random

import pytest

from rules_engine import GAMES, Ended, IllegalMove, history, parse, roll

TABLES = [(game.name, seats, option) for game in GAMES.values() for seats in game.seats for option in (False, True)]


@pytest.fixture(scope="module", params=TABLES, ids=str)
def games(request):
    """Several whole games, each as its states and its moves."""
    name, seats, option = request.param
    found = []
    for seed in range(8):
        rng = Random(seed)
        states = [GAMES[name].set_up(rng, seats, option)]
        moves = []
        while not (state := states[-1]).outcome and len(moves) < 3000:
            moves.append(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
            states.append(state.play(moves[-1]))
        found.append((states, moves))
    return found


def every_state(games):
    return [state for states, _ in games for state in states]


def test_games_end_and_name_their_best_seats(games):
    for states, _ in games:
        end = states[-1]
        assert end.outcome.winners == tuple(seat for seat, score in enumerate(end.scores) if score == max(end.scores))
        assert not end.moves()
        assert not end.chances()


def test_the_notation_and_pickle_round_trip(games):
    for state in every_state(games):
        # Sets, so that the hashes must agree too.
        assert {parse(str(state))} == {state}
        assert {pickle.loads(pickle.dumps(state))} == {state}


def test_a_state_cannot_be_changed(games):
    with pytest.raises(AttributeError):
        every_state(games)[0].turn = 1


def test_a_game_in_progress_has_distinct_moves(games):
    for states, _ in games:
        for state in states[:-1]:
            assert state.moves()
            assert len(state.moves()) == len(set(state.moves()))
            if state.chances():
                assert [move for move, _ in state.chances()] == state.moves()
            else:
                assert state.view(state.turn).moves() == state.moves()


@pytest.mark.sweep(every=4)
def test_exactly_the_listed_moves_can_be_played(games):
    states = every_state(games)
    known = sorted({move for state in states for move in state.moves()})
    for state in Random(0).sample(states, 40):
        legal = set(state.moves())
        for move in known:
            if move in legal:
                assert state.play(move) != state
            else:
                with pytest.raises(IllegalMove):
                    state.play(move)


def test_every_move_yields_events_and_only_the_last_ends_the_game(games):
    for states, moves in games:
        assert all(state.events(move) for state, move in zip(states, moves, strict=False))
        events = history(states[0], moves, None)
        assert [event for event in events if isinstance(event, Ended)] == [Ended(states[-1].turn, states[-1].outcome)]
        assert isinstance(events[-1], Ended)


def test_pieces_and_cards_are_conserved(games):
    for states, moves in games:
        for (before, after), move in zip(pairwise(states), moves, strict=True):
            if str(after).startswith("lbf"):
                kinds = [event.kind for event in before.events(move)]
                gained = 3 * kinds.count("placed") + kinds.count("born") - kinds.count("ate") - kinds.count("hooked")
                assert (after.orange | after.pink).bit_count() - (before.orange | before.pink).bit_count() == gained
                assert all(after.reserve(seat, size) >= 0 for seat in (0, 1) for size in range(3))
            else:
                places = [*after.hands, *after.played, after.pile]
                assert sum(places) == 2**52 - 1
                assert sum(cards.bit_count() for cards in places) == 52
                assert after.buildings.bit_count() + sum(after.smashed) == 16


def test_chance_follows_its_weights():
    rng = Random(0)
    rolls = [roll([("rare", 1), ("common", 3)], rng) for _ in range(2000)]
    assert 450 < rolls.count("rare") < 550

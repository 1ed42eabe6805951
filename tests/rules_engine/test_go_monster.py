from random import Random

import pytest

from rules_engine import IllegalMove, Outcome, history
from rules_engine.bits import mask_of, members
from rules_engine.go_monster import cards, city, set_up
from tests.diagrams import monster


def stops(state, card):
    return {move.split(":")[2] for move in state.moves() if move.startswith(f"pair:{card},")}


def test_a_monster_heads_for_any_building_and_stops_on_one_within_reach():
    state = monster("3r,3g/-", buildings="a8,e9", wait="pair")
    assert stops(state, "3r") == {"a8", "d9"}


def test_a_monster_shut_in_wanders_or_stays():
    assert stops(monster("2r,2g/-", monsters="a9,a8,b9,a1", buildings="e5", wait="pair"), "2r") == {"a9"}
    assert stops(monster("3r,3g/-", monsters="a9,a8,b8,c9", buildings="e5", wait="pair"), "3r") == {"b9"}


def walked_stops(monsters, buildings, mover, footprints):
    """The rule word for word, by listing routes."""
    start, others = monsters[mover], set(monsters) - {monsters[mover]}

    def beside(square):
        return [s for s in (square - 10, square - 1, square + 1, square + 10) if s in city.NAMES and s not in others]

    found = set()
    seen = {start}
    routes = {(start, start)}
    for step in range(1, 82):
        routes = {(s, s if step <= footprints else stop) for at, stop in routes for s in beside(at) if s not in seen}
        seen |= {at for at, _ in routes}
        found |= {stop for at, stop in routes if at in buildings}
        routes = {(at, stop) for at, stop in routes if at not in buildings}
    if found:
        return found
    found = {start}
    for _ in range(footprints):
        found = {square for at in found for square in beside(at)}
    return found or {start}


def test_stops_agree_with_routes_walked_one_by_one():
    rng = Random(0)
    corner = [square for square in city.NAMES if square // 10 + square % 10 < 4]
    for _ in range(1500):
        monsters = tuple(rng.sample(rng.choice([corner, list(city.NAMES)]), 4))
        buildings = set(rng.sample([s for s in city.NAMES if s not in monsters], rng.choice([1, 2, 5, 16])))
        mover, footprints = rng.randrange(4), rng.randint(1, 3)
        found = city.stops(monsters, mask_of(buildings), mover, footprints)
        assert set(members(found)) == walked_stops(monsters, buildings, mover, footprints)


def test_the_card_with_the_fewest_footprints_is_handed_over():
    assert "hands=8r,8o/8g,8m " in str(monster("8r/8g,8o,8m").play("ask:8:1"))


def test_a_lucky_draw_goes_on_and_any_other_ends_the_turn_even_with_a_pair():
    missed = monster("2r,8g/3o").play("ask:8:1")
    assert str(missed.play("draw:8r")).endswith("turn=0 wait=pair")
    assert str(missed.play("draw:2g")).endswith("turn=1 wait=ask")


def test_a_lucky_last_card_is_played_before_the_end():
    played = ",".join(name for name in cards.NAMES if name not in ("8r", "8g"))
    state = monster("8g/-", played=f"-/{played}").play("ask:8:1").play("draw:8r")
    assert state.outcome is None
    assert state.play(state.moves()[0]).outcome == Outcome((1,), "pile_empty")


def test_the_last_building_ends_the_game_and_a_tie_is_shared():
    end = monster("Ar,Ag,2r,3r/-", buildings="a8", smashed="0/1", wait="pair").play("pair:Ar,Ag:a8")
    assert end.scores == (5, 5)
    assert end.outcome == Outcome((0, 1), "city_flattened")
    assert None not in end.view(None).hands


def test_others_see_neither_a_hand_nor_a_pair_in_it_nor_an_unlucky_draw():
    with_pair, without = monster("2r,2g/3o/4o", wait="pair"), monster("2r,8g/3o/4o")
    for seat in (None, 1, 2):
        assert with_pair.view(seat) == without.view(seat)
        assert with_pair.view(seat).moves() == []
        assert history(without, ["ask:8:1", "draw:Kr"], seat) == history(without, ["ask:8:1", "draw:2m"], seat)
        assert history(without, ["ask:8:1", "draw:8r"], seat)[-1].card == cards.CARDS["8r"]
    assert history(without, ["ask:8:1", "draw:Kr"], 0)[-1].card == cards.CARDS["Kr"]


@pytest.mark.parametrize(("seats", "size"), [(2, 7), (3, 5), (4, 5)])
def test_set_up(seats, size):
    state = set_up(Random(1), seats, scatter=True)
    assert state.view(None).hand_sizes == (size,) * seats
    assert state.buildings != city.BUILDINGS
    assert (state.buildings & ~mask_of(city.LAIRS)).bit_count() == 16


PAIR = monster("2r,2g,8g/3o", wait="pair")


@pytest.mark.parametrize(
    ("state", "move", "code"),
    [
        (monster(), "ask:K:1", "value_not_held"),
        (monster(), "ask:8:0", "ask_self"),
        (monster(), "ask:8:2", "no_such_seat"),
        (monster(), "ask:banana:1", "malformed"),
        (monster(), "draw:Kr", "awaiting_ask"),
        (monster().play("ask:2:1"), "draw:3o", "not_in_pile"),
        (monster().play("ask:2:1"), "ask:2:1", "awaiting_draw"),
        (PAIR, "ask:8:1", "awaiting_pair"),
        (PAIR, "pair:2r,8g:a7", "not_a_pair"),
        (PAIR, "pair:2r,2r:a7", "not_a_pair"),
        (PAIR, "pair:2r,2m:a7", "card_not_held"),
        (PAIR, "pair:2r,2g:a8", "bad_stop"),
        (monster(buildings="-", wait="over"), "ask:8:1", "game_over"),
    ],
)
def test_each_refusal_has_its_code(state, move, code):
    with pytest.raises(IllegalMove) as refusal:
        state.play(move)
    assert refusal.value.code == code

"""A move that is taken apart names what it holds."""

import pytest

from rules_engine.bits import mask_of
from rules_engine.go_monster import cards, city, moves as monster_moves
from rules_engine.little_big_fish.moves import MOVES, Move
from rules_engine.little_big_fish.squares import QUADRANTS, SQUARES


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("a1-b1", "origin", SQUARES["a1"]),
        ("a1-b1", "target", SQUARES["b1"]),
        ("grow", "grows", True),
        ("skip", "grows", False),
        ("birth:c3", "square", SQUARES["c3"]),
        ("hook:d4", "square", SQUARES["d4"]),
        ("token:grow", "token", "G"),
        ("spin:ne:ccw", "quadrant", QUADRANTS.index("ne")),
        ("spin:ne:ccw", "quarters", 3),
        ("start:a6,c6,d6", "squares", mask_of(SQUARES[name] for name in ("a6", "c6", "d6"))),
        ("start:a6,c6,d6", "seat", 1),
    ],
)
def test_a_fish_move(text, name, expected):
    assert getattr(MOVES[text], name) == expected


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("pair:8r,8g:c4", "card", cards.CARDS["8r"]),
        ("pair:8r,8g:c4", "partner", cards.CARDS["8g"]),
        ("pair:8r,8g:c4", "stop", city.SQUARES["c4"]),
        ("ask:K:2", "value", cards.VALUES.index("K")),
        ("ask:K:2", "seat", 2),
        ("draw:Jm", "card", cards.CARDS["Jm"]),
    ],
)
def test_a_monster_move(text, name, expected):
    assert getattr(monster_moves.decode(text), name) == expected


def test_a_move_is_still_a_tuple_with_the_released_fields():
    assert MOVES["a1-a2"] == Move(wait="step", first=0, second=1)
    assert MOVES["a1-a2"] == ("step", 0, 1)
    assert monster_moves.decode("ask:2:0") == monster_moves.Move(wait="ask", first=1, second=0)
    assert monster_moves.decode("ask:2:0") == ("ask", 1, 0, -1)


def test_a_card_is_its_value_and_its_suit():
    for card, name in enumerate(cards.NAMES):
        assert cards.VALUES[cards.value_of(card)] + cards.SUITS[cards.suit_of(card)] == name

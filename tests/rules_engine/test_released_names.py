"""What was renamed since release 1 still works by its old name."""

from rules_engine import Outcome, ai
from rules_engine.ai.fish import search
from rules_engine.ai.monster import beliefs
from rules_engine.bits import members
from rules_engine.go_monster import cards, play as monster_play
from rules_engine.little_big_fish import play as fish_play
from rules_engine.little_big_fish.squares import NAMES
from tests.diagrams import lbf, monster


def test_little_big_fish():
    assert [NAMES[square] for square in members(lbf().cradles(square=0))] == ["b1"]
    assert lbf(pink="-", wait="over").verdict() == Outcome((0,), "no_fish")
    assert fish_play.go_on(lbf("Sa3").play("a3-b3")).wait == "step"


def test_go_monster():
    assert monster_play.due(hand=0) == "draw"
    assert cards.lister(cards.NAMES)(0b101) == ["Ar", "Ao"]


def test_computer_players():
    assert ai.LONGEST == ai.MAX_SECONDS
    assert search.BEYOND == search.UNBOUNDED
    assert len(beliefs.follow(monster().view(0), [])) == 2

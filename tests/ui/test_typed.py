"""Every parser of what people type or tap."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.locales import LANGUAGES
from bot.matches.errors import Refusal
from bot.ui import names, routes
from bot.ui.lbf import typed as moves
from bot.ui.look import Look
from bot.ui.monster import typed as values
from rules_engine.go_monster.cards import VALUES
from tests import simulator
from tests.diagrams import lbf, monster

LOOK = Look(LANGUAGES["en"])


@pytest.mark.parametrize(
    ("text", "wait", "meant"),
    [
        *[
            (text, "step", ["a1-a2"])
            for text in ("a1-a2", "A1 A2", "a1a2", " a1 → a2 ", "a1xa2", "a1 to a2", "ａ１–ａ２")
        ],
        ("a1-a2 · eat", "step", ["a1-a2"]),
        ("a1 a2 a3", "step", ["a1-a2", "a2-a3"]),
        ("a1-a2, c1-c2", "step", ["a1-a2", "c1-c2"]),
        ("a1-a2 grow a2-a3", "step", ["a1-a2", "grow", "a2-a3"]),
        ("d1 a1 c1", "start", ["start:a1,c1,d1"]),
        ("start:a1,c1,d1", "start", ["start:a1,c1,d1"]),
        ("C3", "birth", ["birth:c3"]),
        ("c3", "fisherman", ["hook:c3"]),
        ("spin:nw:ccw", "whirlpool", ["spin:nw:ccw"]),
    ],
)
def test_moves_as_typed(text, wait, meant):
    assert moves.read(text, wait) == meant


def test_a_whole_first_step_suggests_the_second():
    found = [value for _, value in moves.suggest("D1 F1, f1", lbf("Sd1"), LOOK)]
    assert found == ["d1-f1, f1-d1", "d1-f1, f1-e2", "d1-f1, f1-f2"]


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("8", ["8", "8s", "eight", "huit", "8️⃣", "an 8"]),
        ("Q", [" q ", "queen", "Queens", "12", "D", "dame"]),
        ("A", ["ace", "1", "as", "a"]),
        ("J", ["11", "V", "valet"]),
        ("K", ["13", "R", "King."]),
        ("10", ["10", "🔟"]),
    ],
)
def test_values_as_typed(value, texts):
    assert {VALUES[values.read(text)] for text in texts} == {value}


@pytest.mark.parametrize("text", ["", "banana", "0", "14", "-8", "1.0", "1 2", "8 9", "1_0"])
def test_what_is_no_value_is_refused(text):
    with pytest.raises(Refusal):
        values.read(text)


ANYTHING = st.text(st.characters()) | st.text("abcdefg0123456789-,: xspinwgrokth")


@given(ANYTHING, st.sampled_from(["start", "step", "birth", "fisherman", "whirlpool"]))
def test_any_text_is_read_or_refused(text, wait):
    for read in (lambda: moves.read(text, wait), lambda: values.read(text) + 1, lambda: routes.page(text) + 1):
        try:
            assert read()
        except Refusal as refusal:
            assert f"refusal.{refusal.code}" in LOOK.words
    state = lbf("Sd1")
    assert all(value.split(",")[0] in state.moves() for _, value in moves.suggest(text, state, LOOK))
    assert {value for _, value in values.suggest(text, monster().view(0), LOOK)} <= {"2", "8"}


@given(ANYTHING | st.from_regex(r"1:[a-z-]{0,3}:\d{0,11}:[a-z]{0,4}:.{0,5}"))
def test_any_custom_id_is_a_route_or_is_refused(text):
    try:
        route = routes.decode(text)
    except Refusal as refusal:
        assert refusal.code == "unknown_button"
    else:
        assert routes.decode(str(route)) == route


@given(st.text("ab1 *_~`|<>[]()#:.-@&/\\!", min_size=1, max_size=32).filter(lambda name: name == name.strip()))
def test_any_name_reads_as_itself_at_the_start_of_a_line_and_in_bold(name):
    assert simulator.reads_as(f"{names.plain(name)} plays", f"{name} plays")
    assert simulator.reads_as(f"it is **{names.plain(name)}** to play", f"it is {name} to play")

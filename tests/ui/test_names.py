"""Names as shown are visible, and differ within a match."""

import unicodedata

import pytest
from hypothesis import given, strategies as st

from bot.locales import LANGUAGES
from bot.matches.model.values import Seat
from bot.ui import names
from bot.ui.options import SHORT_NAME, RenderOptions
from rules_engine.ai import Level
from tests.schemas import nodes
from tests.ui.samples import match_with, seats_for

OPTIONS = RenderOptions(LANGUAGES["en"])


def shown(seats, most=SHORT_NAME, options=OPTIONS):
    match = match_with("monster", tuple(seats))
    return [options.name(match, number, most, names.label) for number in range(len(seats))]


@pytest.mark.parametrize(
    "name",
    [
        "\u3164",
        "\u2800\u2800",
        "\u115f\u1160",
        "\u200b",
        "\u200d",
        "\ufe0f",
        "\u0301",
        "\u2065",
        "\U000e0100",
        "\ufffc",
        "",
    ],
    ids=ascii,
)
def test_a_name_that_draws_nothing_gets_one_that_does(name):
    assert shown(seats_for([name, "Bob"])) == ["Nameless", "Bob"]


@pytest.mark.parametrize("name", ["Zoé", "李小龙", "Ελένη", "ज़ोया", "👩‍🚀", "🇫🇷 Léa", "O’Neil Jr.", "x"])
def test_an_ordinary_name_is_left_as_it_is(name):
    assert shown(seats_for([name, "Bob"])) == [name, "Bob"]


@pytest.mark.parametrize(
    "pair",
    [
        ("Sam", "Sam"),
        ("Sam", "sam"),
        ("Sam", "Sam\u200b"),
        ("Sam", "Sam\u3164"),
        ("Sam", "S\u0430m"),
        ("Tom", "\u0422om"),
        ("Sam", "Ｓａｍ"),
        ("Zoé", "Zoe\u0301"),
        ("Ian", "lan"),
        ("\u3164", "\u2800"),
        ("\u3164", "Nameless"),
        ("The same beginning, one", "The same beginning, two"),
        ("🐟🐟🐟🐟🐟 one", "🐟🐟🐟🐟🐟 two"),
    ],
    ids=ascii,
)
def test_names_that_read_alike_are_numbered(pair):
    first, second = shown(seats_for(pair))
    assert first.endswith(" №1")
    assert second.endswith(" №2")


def test_nobody_passes_for_a_computer_or_for_someone_erased():
    assert shown([Seat(1, "Computer"), Seat(computer=Level.EASY)]) == ["Computer №1", "Computer"]
    assert shown([Seat(1, "Former player"), Seat()]) == ["Former player №1", "Former player №2"]
    leaver = Seat(2, "Bo", Level.NORMAL, departure=1)
    assert shown([Seat(1, "Computer for Bo"), leaver]) == ["Computer for Bo №1", "Computer for Bo №2"]


@pytest.mark.parametrize("emoji", ["😀", "‼️", "↔️", "ℹ️", "1️⃣", "🏽", "🇫🇷", "\U0001fae8"], ids=ascii)
def test_a_name_holds_few_emoji(emoji):
    assert 0 < nodes(names.plain(emoji * 32)) <= names.MAX_EMOJI + 1


PIECES = st.sampled_from(["Sam", "S\u0430m", " ", "№1", "№2", "Computer", " for ", "1", "\u3164", "\u200b", "x" * 15])
NAMES = st.lists(PIECES, max_size=4).map("".join) | st.text(max_size=32)
SEATS = st.one_of(
    st.builds(Seat, st.just(1), NAMES),
    st.builds(Seat, st.just(1), NAMES, st.just(Level.NORMAL), departure=st.just(1)),
    st.sampled_from([Seat(), Seat(computer=Level.EASY)]),
)


@given(st.lists(SEATS, min_size=2, max_size=4), st.sampled_from([12, 16, 32]), st.sampled_from(list(LANGUAGES)))
def test_any_names_are_visible_and_differ(seats, most, language):
    written = shown(seats, most, RenderOptions(LANGUAGES[language]))
    visible = ["".join(char for char in name if unicodedata.category(char) not in ("Cf", "Zs")) for name in written]
    assert all(visible)
    assert len(set(visible)) == len(seats)

import pytest
from hypothesis import given, strategies as st

from rules_engine import IllegalMove, parse
from rules_engine.fields import OutOfPlace
from tests.diagrams import lbf_text, monster_text


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("", "game"),
        ("chess e4", "game"),
        ("lbf", "tiles"),
        (lbf_text().replace(" quiet=0", ""), "quiet"),
        (lbf_text(extra=1), "'extra=1'"),
        (lbf_text(tiles="B0,B0,R0,Y0"), "tiles"),
        (lbf_text(tiles="B4,G0,R0,Y0"), "tiles"),
        (lbf_text("Sa2"), "orange"),
        (lbf_text("Sa1,Ma1"), "orange"),
        (lbf_text("Sc1,Sa1"), "orange"),
        (lbf_text("Sa1", "Sa1"), "pink"),
        (lbf_text("La1,Lc1,Ld1"), "orange"),
        (lbf_text(eaten="LLL,-"), "eaten"),
        (lbf_text(eaten="MS,-"), "eaten"),
        (lbf_text(eaten="SSSSS,-"), "wait"),
        (lbf_text(turn="blue"), "turn"),
        (lbf_text(steps=0), "steps"),
        (lbf_text(wait="over"), "wait"),
        (lbf_text(wait="start"), "wait"),
        (lbf_text(wait="plankton@a1", steps=1), "wait"),
        (lbf_text(wait="surprise@b1", steps=1), "wait"),
        (lbf_text(plankton="BB,-"), "plankton"),
        (lbf_text(bag=""), "bag"),
        (lbf_text(bag="BBB"), "bag"),
        (lbf_text(quiet="٣"), "quiet"),
        (lbf_text(quiet=51), "quiet"),
        (lbf_text(floor=2), "floor"),
        (monster_text("2r"), "hands"),
        (monster_text("2r/2r"), "hands"),
        (monster_text("2r,2r/-"), "hands"),
        (monster_text("1r/-"), "hands"),
        (monster_text(played="2r,2g/-"), "played"),
        (monster_text(played="-/-/-"), "played"),
        (monster_text(smashed="-1/0"), "smashed"),
        (monster_text(smashed="1/0"), "buildings"),
        (monster_text(monsters="a9,a9,i1,a1"), "monsters"),
        (monster_text(monsters="a5,i9,i1,a1"), "monsters"),
        (monster_text(buildings="-"), "wait"),
        (monster_text(turn=2), "turn"),
        (monster_text(wait="pair"), "wait"),
        (monster_text(wait="draw:K"), "wait"),
        (monster_text(wait="over"), "wait"),
    ],
)
def test_a_malformed_or_impossible_position_is_refused_by_field(text, field):
    with pytest.raises(ValueError, match=f"^{field}:"):
        parse(text)


@given(
    st.sampled_from([lbf_text("Sa1,Mc1"), lbf_text("Sb1", wait="surprise@b1", steps=1), monster_text()]),
    st.integers(0, 170),
    st.integers(0, 4),
    st.text(max_size=4) | st.text("SMLBGRYabcdefrgom0123456789,-/@:=", max_size=4),
)
def test_damaged_text_is_a_playable_position_or_a_value_error(text, at, cut, insert):
    text = text[:at] + insert + text[at + cut :]
    try:
        state = parse(text)
    except ValueError as error:
        assert type(error) in (ValueError, OutOfPlace)
        assert ": " in str(error)
    else:
        assert str(state).split() == text.split()
        assert [state.play(move) for move in state.moves()]


@given(st.sampled_from([lbf_text(), monster_text("2r,2g/-", wait="pair")]), st.text() | st.text("pair:2g,a7-"))
def test_any_text_as_a_move_is_legal_or_an_illegal_move(position, move):
    state = parse(position)
    if move not in state.moves():
        with pytest.raises(IllegalMove):
            state.play(move)

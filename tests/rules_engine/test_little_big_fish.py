import pytest

from rules_engine import IllegalMove, Outcome, history
from tests.diagrams import lbf, sea


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def targets(state, origin):
    return {move[3:] for move in state.moves() if move.startswith(origin)}


def test_a_small_fish_swims_through_a_wreck_and_a_medium_one_does_not():
    state = sea("""
        . ? . . # s
        + # B + G #
        S # M . ? .
        . R . . # .
        # + # + Y ?
        . ? . . # .
    """)
    assert targets(state, "a4") == {"a3", "a5", "b3", "b6", "c5"}
    assert targets(state, "c4") == {"c3", "c5", "d4"}


def test_a_fish_eats_its_own_size_or_smaller():
    state = sea("""
        . ? . . # .
        + # B s G #
        . # m M l .
        . R . S # .
        # + # + Y ?
        . ? . . # .
    """)
    assert targets(state, "d4") == {"c4", "d5"}
    assert after(state, "d4-c4").eaten == ("M", "")


def test_a_player_who_cannot_step_must_pass():
    state = sea("""
        . ? . . # L
        + # B + G #
        . # . . ? .
        . R . . # .
        # + # + Y ?
        s ? . . # .
    """)
    assert state.moves() == ["pass"]
    assert state.forced() == "pass"
    assert state.play("pass").turn == 1


def test_a_lone_step_is_not_played_for_the_player():
    state = lbf("Ma1")
    assert state.moves() == ["a1-b1"]
    assert state.forced() is None


def test_plankton_is_spent_for_good_and_may_be_skipped():
    state = lbf("Sa3").play("a3-b3")
    assert "orange=Mb3" in str(state.play("grow"))
    assert state.play("grow").plankton == ("BGY", "BGRY")
    assert state.play("skip").plankton == ("BGRY", "BGRY")


@pytest.mark.parametrize(
    ("state", "moves", "reason"),
    [
        (lbf("Sa3", plankton="B,B"), ["a3-b3"], "spent"),
        (lbf("La3"), ["a3-b3"], "largest"),
        (lbf("Ma3", eaten="-,LL"), ["a3-b3"], "no_figure"),
        (lbf("La1"), ["a1-b1", "token:grow"], "largest"),
        (lbf("Sa1,Sd1,Sf1", eaten="-,SSS"), ["d1-d2"], "no_small"),
        (lbf("Sa4,Sa6,Sb3"), ["b3-a5"], "no_room"),
    ],
)
def test_a_square_or_token_that_does_nothing_says_why(state, moves, reason):
    assert history(state, moves, None)[-1].reason == reason


def test_a_whirlpool_carries_fish_and_triggers_nothing():
    state = after(lbf("Sa1", "Ld1"), "a1-b1", "token:whirlpool", "spin:se:cw")
    assert "tiles=B0,G0,R0,Y1 orange=Sb1 pink=Ld3 turn=orange steps=1 wait=step" in str(state)


def test_the_bag_refills_as_its_last_token_is_drawn():
    assert after(lbf(bag="G"), "a1-b1", "token:grow").bag == "BBFFGGWW"
    assert lbf(bag="BFF").play("a1-b1").chances() == [("token:birth", 1), ("token:fisherman", 2)]


@pytest.mark.parametrize(
    ("state", "moves", "outcome"),
    [
        (lbf("Sa1", "Sb1,Sf6", eaten="SSSS,-"), ["a1-b1"], Outcome((0,), "five_eaten")),
        (lbf("Sa1", "Sb1"), ["a1-b1"], Outcome((0,), "no_fish")),
        (lbf("Sa1,Sf1", "Sb1,Sf6", floor=1), ["a1-b1"], Outcome((0,), "last_fish")),
        (lbf(), ["a1-b1", "token:fisherman"], Outcome((1,), "no_fish")),
        (lbf("Sa1", "Lc3"), ["a1-b1", "token:fisherman", "hook:c3"], Outcome((0, 1), "both_fished")),
        (lbf("Sa1", "Lc3", eaten="-,S"), ["a1-b1", "token:fisherman", "hook:c3"], Outcome((1,), "both_fished")),
        (lbf(quiet=49), ["a1-a3", "a3-a1"], Outcome((0, 1), "quiet")),
    ],
)
def test_endings(state, moves, outcome):
    assert after(state, *moves[:-1]).outcome is None
    assert after(state, *moves).outcome == outcome
    assert after(state, *moves).turn == 0


CROWD = lbf("Sa4,Mc4,Sd3,Sd4", "Md5,Sf6")
BIRTH = lbf("Sd1,Sd2", steps=1, wait="birth@d2")
HOOK = lbf("Sb1", "Sc3,Sf6", steps=1, wait="fisherman@b1")


@pytest.mark.parametrize(
    ("state", "move", "code"),
    [
        (CROWD, "d4-e5", "diagonal"),
        (CROWD, "d4-f4", "too_far"),
        (CROWD, "d5-d6", "not_your_fish"),
        (CROWD, "a1-b1", "no_fish"),
        (CROWD, "d4-d4", "same_square"),
        (CROWD, "d4-d5", "bigger_fish"),
        (CROWD, "d4-d3", "own_fish"),
        (CROWD, "a4-b4", "wreck"),
        (CROWD, "c4-b4", "too_big_for_wreck"),
        (CROWD, "c4-b6", "too_big_for_wreck"),
        (CROWD, "pass", "cannot_pass"),
        (CROWD, "grow", "awaiting_step"),
        (CROWD, "a1-z9", "malformed"),
        (lbf("-", "-", wait="start"), "start:a1,b1,c1", "bad_start"),
        (lbf("-", "-", wait="start"), "start:a6,c6,d6", "bad_start"),
        (BIRTH, "d2-d3", "awaiting_birth"),
        (BIRTH, "birth:a1", "birth_not_adjacent"),
        (BIRTH, "birth:d1", "birth_occupied"),
        (BIRTH, "birth:c2", "birth_on_wreck"),
        (HOOK, "hook:f6", "hook_other_tile"),
        (HOOK, "hook:b1", "hook_no_enemy"),
        (lbf(bag="G").play("a1-b1"), "token:birth", "token_not_in_bag"),
        (lbf("Sa1", "-", wait="over"), "a1-b1", "game_over"),
    ],
)
def test_each_refusal_has_its_code(state, move, code):
    with pytest.raises(IllegalMove) as refusal:
        state.play(move)
    assert refusal.value.code == code

import json
from pathlib import Path

import pytest

from rules_engine import parse


def vectors(kind):
    files = sorted(Path(__file__).with_name("vectors").glob(f"*.{kind}.jsonl"))
    assert len(files) == 2
    return [
        pytest.param(json.loads(line), id=f"{file.name}:{number}")
        for file in files
        for number, line in enumerate(file.read_text().splitlines(), 1)
    ]


def winners(state):
    return state.outcome and list(state.outcome.winners)


def perft(state, depth):
    if depth == 0 or state.outcome:
        return 1
    return sum(perft(state.play(move), depth - 1) for move in state.moves())


@pytest.mark.parametrize("case", vectors("cases"))
def test_case(case):
    state = parse(case["position"])
    assert str(state) == case["position"]
    assert sorted(state.moves()) == case["moves"]
    after = state.play(case["play"])
    assert str(after) == case["then"]
    assert after == parse(case["then"])
    assert winners(after) == case["winners"]


@pytest.mark.parametrize("game", vectors("games"))
def test_game(game):
    state = parse(game["start"])
    for move in game["moves"]:
        state = state.play(move)
    assert str(state) == game["end"]
    assert winners(state) == game["winners"]


@pytest.mark.parametrize("case", vectors("perft"))
def test_perft(case):
    state = parse(case["position"])
    assert [perft(state, depth + 1) for depth in range(len(case["perft"]))] == case["perft"]

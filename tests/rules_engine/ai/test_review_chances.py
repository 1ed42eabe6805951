"""Go Monster!'s chances allow for the size of the table. `python -m benchmarks.review` measures how well."""

from math import log

import pytest

from rules_engine import parse
from rules_engine.ai.reviewing.monster_chances import chances


def log_odds(seats, smashed, viewer):
    """Seat 0's odds against seat 1, with three buildings standing."""
    hands = "/".join(["2r", "3o", "4o", "5o"][:seats])
    others = seats - 1
    state = parse(
        f"monster hands={hands} played=-{'/-' * others} smashed={smashed}{'/0' * others}"
        " monsters=a9,i9,i1,a1 buildings=a5,e4,g8 turn=0 wait=ask"
    )
    first, second, *_ = chances(state.view(viewer))
    return log(first / second)


@pytest.mark.parametrize("viewer", [None, 0])
def test_a_lead_is_safer_where_more_seats_share_the_cards_to_come(viewer):
    two, three, four = [log_odds(seats, 1, viewer) - log_odds(seats, 0, viewer) for seats in (2, 3, 4)]
    assert two > 0
    assert three > 1.05 * two
    assert four > 1.05 * three

import pytest

from tests.chaos.run import chaos

EXERCISED = (
    "matches of lbf",
    "matches of monster",
    "matches in a place of kind guest",
    "matches in a place of kind private",
    "matches that were found",
    "arena games with a result",
    "league games with a result",
    "outages",
    "global 429s",
    "DMs: people on By DM",
    "puzzles: solves shown",
    "puzzles: announcements",
    "log rows: move",
    "cards seen and checked",
    "held values seen and checked",
)


@pytest.mark.slow
async def test_no_move_is_lost_in_a_short_run(tmp_path):
    report = await chaos(tmp_path, kills=3, clicks=900, seed=1, channels=10, outage=8)
    assert not report.problems, str(report)
    for figure in EXERCISED:
        assert report.figures[figure], str(report)

from tests.chaos.run import chaos


async def test_no_move_is_lost_in_a_short_run(tmp_path):
    report = await chaos(tmp_path, kills=3, clicks=900, seed=1, channels=10)
    assert not report.problems, str(report)
    for exercised in ("matches of lbf", "matches of monster", "log rows: move", "cards seen and checked"):
        assert report.figures[exercised], str(report)

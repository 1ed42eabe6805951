"""`status`, on files alone. `tests/process/test_upkeep.py` has it beside a real bot."""

import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.hosting.commands.status import status as report_status
from bot.hosting.safeguards import inspection, status_file
from bot.hosting.safeguards.lock import lock_database
from tests.hosting.damage import query, released_copy

DATABASE = Path("games.db")


def test_with_no_database_it_says_where_it_looked_and_makes_no_file(run):
    status, said = run("status")
    assert status == 1
    assert "no database at games.db" in said
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("version", [1, pytest.param("current", marks=pytest.mark.slow)])
@pytest.mark.parametrize("latest", ["playing", "finished"])
def test_it_reads_a_stopped_bots_database_of_any_release_and_changes_nothing(run, version, latest):
    released_copy(DATABASE, version)
    query(DATABASE, "UPDATE matches SET active_at = 1000")
    query(DATABASE, "UPDATE matches SET active_at = 86400 * 365 + 60 WHERE status = ?", (latest,))
    query(DATABASE, "UPDATE matches SET active_at = 86400 * 999 WHERE status = 'open'")
    [(playing,)] = query(DATABASE, "SELECT count(*) FROM matches WHERE status = 'playing'")
    before = DATABASE.read_bytes()
    status, said = run("status")
    assert status == 1
    assert "Bot: not running." in said
    assert "Last move saved: 1971-01-01 00:01 UTC" in said
    assert f"Matches in progress: {playing}," in said
    assert "Last good backup: none." in said
    assert DATABASE.read_bytes() == before


@pytest.mark.parametrize(
    ("connected", "age", "expected", "words"),
    [
        (status_file.Contact.CONNECTED, 0, 0, "and connected"),
        (status_file.Contact.NOT_CONNECTED, 0, 1, "not connected"),
        (status_file.Contact.UNANSWERED, 0, 1, "do not complete"),
        (status_file.Contact.CONNECTED, 600, 1, "no sign of life"),
        (status_file.Contact.CONNECTED, -600, 1, "no sign of life"),
    ],
)
def test_a_bot_is_healthy_only_with_a_fresh_beat_that_says_it_is_connected(run, connected, age, expected, words):
    released_copy(DATABASE)
    with lock_database(DATABASE):
        status_file.write(DATABASE, connected)
        os.utime(status_file.path_for(DATABASE), (time.time() - age,) * 2)
        status, said = run("status")
    assert status == expected
    assert words in said


def test_a_connected_bot_whose_database_cannot_be_read_is_not_healthy(run):
    DATABASE.write_text("Dear diary, " * 99)
    with lock_database(DATABASE):
        status_file.write(DATABASE, status_file.Contact.CONNECTED)
        status, said = run("status")
    assert status == 1
    assert "is not a database" in said


def test_a_partial_copy_is_not_a_good_backup(run):
    Path("backups").mkdir()
    released_copy("backups/000001-2026-03-01-daily-games.db")
    released_copy("backups/000002-2026-03-02-daily-games.db.partial")
    assert "000001-2026-03-01-daily-games.db." in run("status")[1]


async def test_it_counts_each_person_once_and_only_real_games_and_solved_puzzles(club, capsys, monkeypatch):
    monkeypatch.setattr(inspection, "time", SimpleNamespace(time=club.bot.matches.clock))
    await club.fish()
    await club.resign(club.bob)
    await club.bot.db.write("UPDATE matches SET ended_at = ended_at - 10 * 86400")
    await club.monsters(3)
    await club.slash(club.ann, "practice", game="lbf")
    await club.slash(club.dee, "learn", game="lbf")
    await club.slash(club.eve, "puzzle", game="lbf")
    today = datetime.fromtimestamp(club.bot.matches.clock(), UTC).toordinal()
    for days_ago, result in ((6, "solved"), (7, "solved_late"), (29, "solved"), (30, "solved"), (0, None)):
        await club.bot.db.write(
            "INSERT INTO puzzles SELECT max(id), 'lbf', ?, 1, ?, 0 FROM players", (today - days_ago, result)
        )
    assert not report_status(club.settings, as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert report["last_7_days"] == {"players": 4, "games": 0, "puzzles": 1}
    assert report["last_30_days"] == {"players": 4, "games": 1, "puzzles": 3}
    assert report["database_bytes"] >= club.settings.database.stat().st_size > 0
    report_status(club.settings, as_json=False)
    assert "Last 30 days: players 4, games finished 1, daily puzzles solved 3." in capsys.readouterr().out


@pytest.mark.parametrize("has_a_database", [False, True])
def test_json_has_the_keys_that_the_manual_lists_whatever_is_wrong(run, has_a_database):
    if has_a_database:
        released_copy(DATABASE)
    exit_status, said = run("status", "--json")
    report = json.loads(said)
    assert (exit_status, report["healthy"], report["bot"], report["last_7_days"]) == (1, False, "not running", None)
    assert (report["database_error"] is None) == has_a_database
    manual = (Path(__file__).parents[2] / "docs" / "monitoring.md").read_text("utf-8")
    assert [key for key in report if f"`{key}`" not in manual] == []

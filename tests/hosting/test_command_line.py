"""What fails before the network is tried. `tests/process` covers the rest."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.migrations import APPLICATION_ID, MIGRATIONS

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "store" / "released" / "1.db"


@pytest.mark.parametrize("command", ["run", "demo", "check", "status", "backup", "rescue", "servers"])
def test_help_lists_each_command(run, command):
    _, said = run("--help")
    assert command in said


def test_version(run):
    _, said = run("--version")
    assert said.startswith("little-big-monster ")


def test_with_no_token_it_gives_the_steps_and_makes_no_file(run):
    status, said = run()
    assert status == 2
    assert "Reset Token" in said
    assert list(Path().iterdir()) == []


def execute(script):
    with closing(sqlite3.connect("games.db")) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    ("prepare", "remedy"),
    [
        (lambda: Path("games.db").write_text("Dear diary, " * 99), "is not a database"),
        (lambda: Path("games.db").mkdir(), "cannot be written"),
        (lambda: execute("CREATE TABLE recipes (x)"), "another program's database"),
        (lambda: execute(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 99"), "newer release"),
        (lambda: Path("games.db").write_bytes(RELEASED.read_bytes()[:9000]), "damaged"),
    ],
)
def test_a_file_that_cannot_serve_gets_one_sentence_and_is_left_as_it_was(run, prepare, remedy):
    prepare()
    before = Path("games.db").is_file() and Path("games.db").read_bytes()
    status, said = run(DISCORD_TOKEN="a.b.c")
    [sentence] = said.splitlines()
    assert status == 2
    assert remedy in sentence
    assert remedy in run("check")[1]
    assert (Path("games.db").is_file() and Path("games.db").read_bytes()) == before


@pytest.mark.parametrize(("command", "token", "expected"), [("run", "a.b.c", 2), ("check", "", 1)])
def test_a_path_that_cannot_be_made(run, command, token, expected):
    Path("file").touch()
    status, said = run(command, DATABASE_PATH="file/games.db", DISCORD_TOKEN=token)
    assert status == expected
    assert "cannot be written" in said


@pytest.mark.parametrize("damage", ["", "DELETE FROM log WHERE revision = 2", "UPDATE log SET entry = 'pass'"])
def test_check_replays_every_log(run, damage):
    Path("games.db").write_bytes(RELEASED.read_bytes())
    execute(damage)
    status, said = run("check")
    assert ("Database: PROBLEM" if damage else "Database: ok") in said
    assert "Settings: PROBLEM" in said
    assert status == 1


def test_backup_copies_and_never_overwrites(run):
    assert "no database at games.db" in run("backup", "copy.db")[1]
    Path("games.db").write_bytes(RELEASED.read_bytes())
    assert run("backup", "copy.db")[0] == 0
    assert "Database: ok" in run("check", DATABASE_PATH="copy.db")[1]
    assert "exists already" in run("backup", "games.db")[1]
    assert "could not be copied" in run("backup", "nowhere/copy.db")[1]


def test_check_does_not_upgrade_an_older_database(run, monkeypatch):
    later = (*MIGRATIONS, "CREATE TABLE extra (x)")
    monkeypatch.setattr("bot.store.migrations.MIGRATIONS", later)
    monkeypatch.setattr("bot.store.database.MIGRATIONS", later)
    Path("games.db").write_bytes(RELEASED.read_bytes())
    assert "Database: ok" in run("check")[1]
    assert Path("games.db").read_bytes() == RELEASED.read_bytes()


def test_the_engine_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-S", "-E", "-c", "import rules_engine.ai"], cwd=ROOT, check=True)


@pytest.mark.parametrize("written", ["#games", "12", "https://discord.com/channels/123456789012345678"])
def test_what_names_no_channel_is_refused(run, written):
    status, said = run("check", "--channel", written)
    assert status == 2
    assert "Copy Link" in said

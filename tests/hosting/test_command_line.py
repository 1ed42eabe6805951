"""What fails before the network is tried. `tests/process` covers the rest."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.store.migrations import APPLICATION_ID

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "store" / "released" / "1.db"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The exit status and the output of the command. It cannot reach Discord: logging in fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("It tried to log in"))

    def command(*arguments, **environment):
        for name, value in ({"DISCORD_TOKEN": "", "DATABASE_PATH": "games.db"} | environment).items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return stop.value.code, "".join(capsys.readouterr())

    return command


def test_help_version_and_no_token(run):
    assert all(word in run("--help")[1] for word in ("run", "demo", "check", "backup"))
    assert run("--version")[1].startswith("little-big-monster ")
    status, said = run()
    assert (status, "Reset Token" in said, list(Path().iterdir())) == (2, True, [])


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
    assert (status, remedy in said, said.count("\n")) == (2, True, 1)
    assert remedy in run("check")[1]
    assert (Path("games.db").is_file() and Path("games.db").read_bytes()) == before


def test_a_path_that_cannot_be_made(run):
    Path("file").touch()
    for arguments in ((), ("check",)):
        status, said = run(*arguments, DATABASE_PATH="file/games.db", DISCORD_TOKEN="" if arguments else "a.b.c")
        assert (status != 0, "cannot be written" in said) == (True, True)


@pytest.mark.parametrize("damage", ["", "DELETE FROM log WHERE revision = 2", "UPDATE log SET entry = 'pass'"])
def test_check_replays_every_log(run, damage):
    Path("games.db").write_bytes(RELEASED.read_bytes())
    execute(damage)
    status, said = run("check")
    assert ("Database: PROBLEM" if damage else "Database: ok") in said
    assert (status, "Settings: PROBLEM" in said) == (1, True)


def test_backup_copies_and_never_overwrites(run):
    assert "no database at games.db" in run("backup", "copy.db")[1]
    Path("games.db").write_bytes(RELEASED.read_bytes())
    assert run("backup", "copy.db")[0] == 0
    assert "Database: ok" in run("check", DATABASE_PATH="copy.db")[1]
    assert "exists already" in run("backup", "games.db")[1]
    assert "could not be copied" in run("backup", "nowhere/copy.db")[1]


def test_the_engine_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-S", "-E", "-c", "import rules_engine.ai"], cwd=ROOT, check=True)

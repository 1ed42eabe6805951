import pytest

from bot.__main__ import main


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

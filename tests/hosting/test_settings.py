from contextlib import suppress
from pathlib import Path

import pytest

from bot.config import NoToken, Settings, SetupError

TOKEN = "first-part.of_a.made-up-token"
LINE = f"DISCORD_TOKEN={TOKEN}"


def load(folder, saved, name=".env", **environment):
    (folder / name).write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return Settings.load(environment, folder)


@pytest.mark.parametrize(
    "saved",
    [
        LINE,
        *(f"{LINE}\r\n# é\r\n".encode(encoding) for encoding in ("utf-8", "utf-8-sig")),
        f"# Two files, joined\n\ufeff{LINE}",
        f"# An old Mac\r{LINE}\r",
        f'DISCORD_TOKEN="{TOKEN}"',
        f"DISCORD_TOKEN='{TOKEN}' # mine",
        f"DISCORD_TOKEN=“{TOKEN}”",
        f"  DISCORD_TOKEN  =\u00a0{TOKEN}  ",
        f"export {LINE}",
        f"discord_token={TOKEN}",
        f"DISCORD_TOKEN=Bot {TOKEN}",
        f'DISCORD_TOKEN="Bot {TOKEN}"',
        f"DISCORD_TOKEN=paste-your-token-here\n{LINE}",
    ],
)
def test_the_file_is_read_however_it_was_saved(tmp_path, saved):
    assert load(tmp_path, saved).require_token() == TOKEN


@pytest.mark.parametrize(
    "saved",
    [
        *(f"{LINE}\r\n# é\r\n".encode(encoding) for encoding in ("utf-16", "utf-16-le", "cp1252")),
        *(text.encode(encoding) for text in (LINE, f"# Mine\r\n{LINE}\r\n") for encoding in ("utf-16-le", "utf-16-be")),
        b"\xfe\xff" + LINE.encode("utf-16-be"),
        b"# Begun in Notepad\r\n" + f"{LINE}\r\n".encode("utf-16-le"),
    ],
)
def test_a_file_that_is_not_utf_8_is_refused_with_how_to_save_it(tmp_path, saved):
    with pytest.raises(SetupError, match="Save As, and choose UTF-8"):
        load(tmp_path, saved)


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("path", [r"C:\new\table.db", r"D:\a\b\f\r\v\$HOME\${HOME}\x.db", r"backups\t"])
def test_a_windows_path_keeps_its_backslashes(tmp_path, path, quote):
    assert load(tmp_path, f"DATABASE_PATH={quote}{path}{quote}").database == Path(path)


def test_a_quoted_path_that_ends_in_a_backslash_is_read_or_refused(tmp_path):
    """Which of the two depends on the version of dotenv. It is never left out in silence."""
    with suppress(SetupError):
        assert load(tmp_path, 'BACKUP_DIR="D:\\backups\\"').backup_dir == Path("D:\\backups\\")


def test_a_network_path_is_read_without_quotes(tmp_path):
    assert load(tmp_path, r"BACKUP_DIR=\\nas\backups").backup_dir == Path(r"\\nas\backups")


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    settings = load(tmp_path, f"{LINE}\nDATABASE_PATH=a.db", DISCORD_TOKEN="", DATABASE_PATH="b.db")
    assert settings.token == TOKEN
    assert settings.database == Path("b.db")
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("name", "saved", "remedy"),
    [
        (".env.txt", LINE, "rename it to exactly .env"),
        (".env", Path(".env.example").read_text(), "still the placeholder"),
        (".env", "DISCORD_TOKEN=" + "aB3_" * 8, "Client Secret"),
        (".env", "DISCORD_TOKEN=" + "1" * 19, "Application ID"),
        (".env", "DISCORD_TOKEN=" + "ab" * 32, "Public Key"),
        (".env", f"DISCORD_TOKEN=a {TOKEN}", "holds a space"),
        (".env", f"# mine\n\n{TOKEN}\n", "has no = sign"),
        (".env", f'{LINE}\nBACKUP_DIR="backups', "at line 2"),
        (".env", r'BACKUP_DIR="\\nas\backups"', "write it without quotes"),
        (".env", f"DISCORD_TOKEN: {TOKEN}", "at line 1"),
        (".env", f"{LINE}\nCOMPUTER_WORKERS=many", "COMPUTER_WORKERS must be a number"),
        (".env", f"{LINE}\nCOMPUTER_PAUSE=nan", "COMPUTER_PAUSE must be a number"),
        (".env", f"{LINE}\nBACKUP_DAYS=seven", "BACKUP_DAYS must be a number from 0"),
        (".env", f"{LINE}\nBACKUP_DAYS=-1", "BACKUP_DAYS must be a number from 0"),
        (".env", f"{LINE}\nBACKUP_DAYS=0.5", "BACKUP_DAYS must be a whole number"),
    ],
)
def test_a_mistake_gets_one_sentence_with_the_remedy_and_never_the_token(tmp_path, name, saved, remedy):
    with pytest.raises(SetupError, match=remedy) as error:
        load(tmp_path, saved, name).require_token()
    [sentence] = str(error.value).splitlines()
    assert TOKEN not in sentence
    assert "aB3_" not in sentence


def test_with_no_token_the_steps_are_given(tmp_path):
    with pytest.raises(NoToken, match="Reset Token"):
        Settings.load({}, tmp_path).require_token()


@pytest.mark.parametrize(
    ("written", "is_on"), [("no", False), ('"No"', False), ("OFF", False), ("0", False), ("yes", True), ("", True)]
)
def test_alerts_are_turned_off_however_no_is_written(tmp_path, written, is_on):
    assert load(tmp_path, f"ALERT_OWNER={written}").alert_owner is is_on


@pytest.mark.parametrize(
    "url", ["https://example.org/s3cret", "http://kuma:3001/api/push/s3cret?status=up&msg=OK&ping="]
)
def test_the_heartbeats_address_is_kept_as_it_is_and_never_shown(tmp_path, url):
    settings = load(tmp_path, f"HEARTBEAT_URL=<{url}>")
    assert settings.heartbeat_url == url
    assert "s3cret" not in repr(settings)


@pytest.mark.parametrize(
    "line",
    [
        "ALERT_OWNER=s3cret",
        *(
            f"HEARTBEAT_URL={url}"
            for url in ("example.org/s3cret", "curl https://example.org/s3cret", "http://[s3cret")
        ),
    ],
)
def test_a_bad_alert_setting_is_refused_without_quoting_it(tmp_path, line):
    with pytest.raises(SetupError, match=line.partition("=")[0]) as refused:
        load(tmp_path, line)
    assert "s3cret" not in str(refused.value)

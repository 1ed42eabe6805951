"""The host's settings, read from the environment and a `.env` file."""

import logging
import os
import re
from collections.abc import Mapping
from configparser import ConfigParser
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from yarl import URL

PORTAL = "https://discord.com/developers/applications"
HOW_TO_GET_A_TOKEN = f"""\
No Discord token is set. To get one:
  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Copy .env.example to .env (or make a file named .env here), with the line DISCORD_TOKEN=your token.
To try the games without Discord, run: little-big-monster demo"""
LONGEST_LINK = 200
"""Characters. Both links must fit in a message beside its text."""
_PROXY_NAMES = ("HTTPS_PROXY", "NO_PROXY")
_NAMES = (
    *("DISCORD_TOKEN", "DATABASE_PATH", "COMPUTER_WORKERS", "COMPUTER_PAUSE", "PRIVACY_POLICY_URL", "CONTACT_URL"),
    *("BACKUP_DIR", "BACKUP_DAYS", "ALERT_OWNER", "HEARTBEAT_URL"),
    *_PROXY_NAMES,
)
_QUOTES = "\"'`“”‘’«»<> \t\u00a0\u200b\ufeff"
_UNESCAPED = str.maketrans({"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"})
"""Puts back the parts of a Windows path that dotenv, in double quotes, takes for escapes such as a line break."""
_NOT_UTF8 = "The file .env is not in UTF-8: open it in an editor such as Notepad, choose Save As, and choose UTF-8."
_HOW_TO_WRITE_A_LINE = "write each line as NAME=value, like DISCORD_TOKEN=your token."


class SetupError(Exception):
    """Something that the host must put right. The message says what and how, and never holds the token."""


class Unreachable(SetupError):
    """Discord could not be reached. Unlike other set-up errors, this may pass without the host doing anything."""


class NoToken(SetupError):
    """DISCORD_TOKEN is not set. The message gives the steps to get one."""

    def __init__(self) -> None:
        super().__init__(HOW_TO_GET_A_TOKEN)


def _default_workers() -> int:
    """Return one worker for each core but the bot's own, from 1 to 4."""
    return max(1, min(4, (os.cpu_count() or 1) - 1))


@dataclass(frozen=True)
class Settings:
    """All that the host can choose. `load` reads it from the environment and `.env`."""

    database: Path = Path("little-big-monster.db")
    token: str = field(default="", repr=False)
    computer_workers: int = field(default_factory=_default_workers)
    computer_pause: float = 1.2
    """Seconds before each turn of a computer, so that people can read the one before."""
    new_application: bool = False
    """Whether the token's application may take over a database that belongs to another one."""
    privacy_policy_url: str = ""
    contact_url: str = ""
    """Where people can reach the host."""
    proxy: str = field(default="", repr=False)
    """The proxy's address as the host wrote it, with any password."""
    no_proxy: str = ""
    """The hosts that are reached without the proxy, with commas between them."""
    backup_dir: Path | None = None
    """The folder for backups. None means `backups`, beside the database."""
    backup_days: int = 7
    """For how many days a daily backup is kept. With 0, none is made."""
    alert_owner: bool = True
    """Whether the application's owner gets a DM about trouble that needs them."""
    heartbeat_url: str = field(default="", repr=False)
    """An address to fetch once a minute while the bot is healthy."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "database", Path(self.database))

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ, folder: Path = Path()) -> "Settings":
        """Read the settings. The environment wins over the folder's `.env`, and an empty value counts as none."""
        from_environment = {name: environment[name] for name in _NAMES if environment.get(name, "").strip()}
        for name in _PROXY_NAMES:  # Other programs read these in small letters too, and prefer them so.
            if environment.get(name.lower(), "").strip():
                from_environment[name] = environment[name.lower()]
        values = _read_file(folder / ".env") | from_environment
        values = {name: value.strip(_QUOTES + "\r\n") for name, value in values.items()}
        if "DISCORD_TOKEN" not in values:
            _refuse_misnamed_file(folder)
        default = cls()
        token_without_prefix = re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", ""))
        return cls(
            database=_path(values, "DATABASE_PATH") or default.database,
            token=token_without_prefix.strip(_QUOTES),
            computer_workers=int(_number(values, "COMPUTER_WORKERS", default.computer_workers, 1, 64)),
            computer_pause=_number(values, "COMPUTER_PAUSE", default.computer_pause, 0, 30),
            privacy_policy_url=_link(values, "PRIVACY_POLICY_URL"),
            contact_url=_link(values, "CONTACT_URL"),
            proxy=values.get("HTTPS_PROXY", ""),
            no_proxy=values.get("NO_PROXY", ""),
            backup_dir=_path(values, "BACKUP_DIR"),
            backup_days=_whole_number(values, "BACKUP_DAYS", default.backup_days, 0, 365),
            alert_owner=_yes_or_no(values, "ALERT_OWNER", default.alert_owner),
            heartbeat_url=_heartbeat_url(values.get("HEARTBEAT_URL", "")),
        )

    def require_token(self) -> str:
        """Return the token, unless it plainly is something else. Whether it works is for Discord to say."""
        token = self.token
        if not token:
            raise NoToken
        if "." not in token and re.search(r"(?i)paste|your.?(bot.?)?token|token.?here", token):
            problem = "is still the placeholder"
        elif re.fullmatch(r"[0-9]{17,20}", token):
            problem = "looks like the Application ID"
        elif re.fullmatch(r"[0-9a-f]{64}", token):
            problem = "looks like the Public Key"
        elif re.fullmatch(r"[\w-]{32}", token):
            problem = "looks like the Client Secret from the OAuth2 page"
        elif not re.fullmatch(r"[!-~]+", token):
            problem = "holds a space or a character that no token has"
        else:
            return token
        raise SetupError(
            f"DISCORD_TOKEN {problem}: replace it with what Reset Token gives on the Bot page of {PORTAL}."
        )


def _number(values: Mapping[str, str], name: str, default: float, least: int, most: int) -> float:
    try:
        number = float(values[name].replace(",", ".")) if values.get(name) else default
        if least <= number <= most:
            return number
    except ValueError:
        pass
    raise SetupError(f"{name} must be a number from {least} to {most}: correct it, or remove it to use {default}.")


def _whole_number(values: Mapping[str, str], name: str, default: int, least: int, most: int) -> int:
    number = _number(values, name, default, least, most)
    if number != int(number):
        raise SetupError(f"{name} must be a whole number: correct it, or remove it to use {default}.")
    return int(number)


def _yes_or_no(values: Mapping[str, str], name: str, default: bool) -> bool:
    answer = ConfigParser.BOOLEAN_STATES.get(values[name].lower()) if values.get(name) else default
    if answer is None:
        raise SetupError(f"{name} must be yes or no: correct it, or remove it to use {'yes' if default else 'no'}.")
    return answer


def _heartbeat_url(written: str) -> str:
    with suppress(ValueError):
        url = URL(written)
        if not written or (url.scheme in ("http", "https") and url.host and not re.search(r"\s", written)):
            return written
    raise SetupError(
        "HEARTBEAT_URL must be a web address with no space in it, like https://example.org/ping/abc:"
        " copy it again from your monitor, or remove it."
    )


def _path(values: Mapping[str, str], name: str) -> Path | None:
    if not values.get(name):
        return None
    if re.match(r"\\[^\\]", values[name]):  # In quotes, dotenv halves the two backslashes that begin a network path.
        raise SetupError(f"{name} begins with one backslash: write it without quotes, from its drive or its server on.")
    return Path(os.path.expanduser(values[name]))  # noqa: PTH111 (Path.expanduser can raise)


def _link(values: Mapping[str, str], name: str) -> str:
    """Return a setting's web address, with whatever could end a markdown link escaped."""
    written = values.get(name, "")
    if not written:
        return ""
    try:
        url = URL(written)
        is_web_address = url.scheme in ("http", "https") and "." in (url.host or "") and not url.user
        link = str(url).replace("(", "%28").replace(")", "%29")
    except ValueError:
        is_web_address = False
    if not is_web_address or re.search(r"\s", written):
        raise SetupError(
            f"{name} must be a web address with no space or password in it, like https://example.org/page:"
            " correct it, or remove it to show no link."
        )
    if len(link) > LONGEST_LINK:
        raise SetupError(f"{name} is longer than {LONGEST_LINK} characters: use a shorter address.")
    return link


def _refuse_misnamed_file(folder: Path) -> None:
    for name in (".env.txt", "env.txt", "env"):
        if (folder / name).is_file():
            raise SetupError(
                f"The settings are in {name}, which is not read: rename it to exactly .env"
                " (on Windows, turn on View > File name extensions first)."
            )


def _read_file(path: Path) -> dict[str, str]:
    """Return the settings in a `.env` file. Raises SetupError for any part of it that cannot be read."""
    dotenv_log = logging.getLogger("dotenv.main")
    dotenv_log.addFilter(_refuse_skipped_line)
    try:
        found = dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise SetupError(_NOT_UTF8) from None
    except OSError as error:
        raise SetupError(
            f"The file .env cannot be read ({error.strerror}): give this user permission to read it."
        ) from None
    finally:
        dotenv_log.removeFilter(_refuse_skipped_line)
    if any("\0" in name for name in found):  # UTF-16 without its byte-order mark passes for UTF-8.
        raise SetupError(_NOT_UTF8)
    if None in found.values():
        raise SetupError(f"A line of .env has no = sign: {_HOW_TO_WRITE_A_LINE}")
    return {name.strip(_QUOTES).upper(): value.translate(_UNESCAPED) for name, value in found.items() if value}


def _refuse_skipped_line(warning: logging.LogRecord) -> bool:
    """Raise dotenv's warning about a line as an error, since it would go on without that setting."""
    raise SetupError(f"The file .env has a mistake ({warning.getMessage()}): {_HOW_TO_WRITE_A_LINE}")

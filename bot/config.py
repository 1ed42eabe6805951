"""Settings, from the environment or a `.env` file as people really save it."""

import codecs
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlsplit

from dotenv.parser import parse_stream

PORTAL = "https://discord.com/developers/applications"
HOW_TO_GET_A_TOKEN = f"""\
No Discord token is set. To get one:
  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Copy .env.example to .env (or make a file named .env here), with the line DISCORD_TOKEN=your token.
To try the games without Discord, run: little-big-monster demo"""
LONGEST_LINK = 200
"""Both links must fit in a message beside its text."""
_PROXY_NAMES = ("HTTPS_PROXY", "NO_PROXY")
_NAMES = (
    *("DISCORD_TOKEN", "DATABASE_PATH", "COMPUTER_WORKERS", "COMPUTER_PAUSE", "PRIVACY_POLICY_URL", "CONTACT_URL"),
    *("BACKUP_DIR", "BACKUP_DAYS"),
    *_PROXY_NAMES,
)
_QUOTES = "\"'`“”‘’«»<> \t\u00a0\u200b\ufeff"


class SetupError(Exception):
    """Something that the host must put right. The message says what and how, and never holds the token."""


class Unreachable(SetupError):
    """Discord could not be reached. Unlike other set-up errors, this may pass without the host doing anything."""


class NoToken(SetupError):
    """DISCORD_TOKEN is not set. The message gives the steps to get one."""

    def __init__(self) -> None:
        super().__init__(HOW_TO_GET_A_TOKEN)


def _workers() -> int:
    """One for each core but the bot's own, from 1 to 4."""
    return max(1, min(4, (os.cpu_count() or 1) - 1))


@dataclass(frozen=True)
class Settings:
    """All that the host can choose. `load` reads it from the environment and `.env`."""

    database: Path = Path("little-big-monster.db")
    token: str = field(default="", repr=False)
    computer_workers: int = field(default_factory=_workers)
    computer_pause: float = 1.2
    """Seconds before each turn of a computer, so that people can read the one before."""
    new_application: bool = False
    """Whether the token's application may take over a database that belongs to another one."""
    privacy_policy_url: str = ""
    contact_url: str = ""
    """Where people can reach the host."""
    proxy: str = field(default="", repr=False)
    """As the host wrote it, with any password."""
    no_proxy: str = ""
    """The hosts that are reached without the proxy, with commas between them."""
    backup_dir: Path | None = None
    """None is the folder `backups` beside the database."""
    backup_days: int = 7
    """How many daily backups to keep. With 0, none is made."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "database", Path(self.database))

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ, folder: Path = Path()) -> "Settings":
        """The environment wins over the folder's `.env`. An empty value counts as none."""
        from_environment = {name: environment[name] for name in _NAMES if environment.get(name, "").strip()}
        for name in _PROXY_NAMES:  # Other programs read these in small letters too, and prefer them so.
            if environment.get(name.lower(), "").strip():
                from_environment[name] = environment[name.lower()]
        values = _read_file(folder) | from_environment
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
        )

    def require_token(self) -> str:
        """The token, unless it plainly is something else. Whether it works is for Discord to say."""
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


def _path(values: Mapping[str, str], name: str) -> Path | None:
    if not values.get(name):
        return None
    return Path(os.path.expanduser(values[name]))  # noqa: PTH111 (Path.expanduser can raise)


def _link(values: Mapping[str, str], name: str) -> str:
    """A web address, with whatever could end a markdown link escaped. Discord makes no link of any other kind."""
    written = values.get(name, "")
    if not written:
        return ""
    try:
        parts = urlsplit(written)
        is_web_address = parts.scheme in ("http", "https") and "." in (parts.hostname or "") and not parts.username
        link = quote(parts.geturl(), safe="%/:?#@!$&'*+,;=")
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


def _read_file(folder: Path) -> dict[str, str]:
    path = folder / ".env"
    if not path.is_file():
        return {}
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        raise SetupError(
            f"The file .env cannot be read ({error.strerror}): give this user permission to read it."
        ) from None
    values = {}
    # In double quotes dotenv would take the \n of C:\new for a line break, so no backslash is an escape.
    for binding in parse_stream(io.StringIO(text.replace("\\", "\0"))):
        name = (binding.key or "").upper()
        if binding.error or (name and binding.value is None):
            written = binding.original.string  # It begins with any blank lines that come before it.
            blank_start = written.removesuffix(written.lstrip())
            line = binding.original.line + blank_start.count("\n")
            raise SetupError(
                f"Line {line} of .env is not of the form NAME=value: write it like DISCORD_TOKEN=your token."
            )
        if name in _NAMES and binding.value:
            values[name] = binding.value.replace("\0", "\\")
    return values


def _decode(data: bytes) -> str:
    """Notepad and PowerShell write byte-order marks and UTF-16, and `>>` can add UTF-16 to a UTF-8 file."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        data = data.replace(b"\0", b"")
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\u00a0", " ").replace("\0", "")

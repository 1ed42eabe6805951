"""The command line. Each command imports what it needs, so that `--help` is quick and simcord stays in the demo."""

import argparse
import asyncio
import re
import sys
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

from bot.config import NoToken, Settings, SetupError, Unreachable
from bot.hosting import logs, signals
from bot.hosting.stopping import stop_requested, unless_stopped
from bot.locales import DEFAULT, LANGUAGES
from bot.store.errors import UnusableDatabase

T = TypeVar("T")

EXIT_SETUP_ERROR = 2
"""The exit status when starting again would not help. Discord being out of reach exits with 1."""


def execute(argv: Sequence[str] | None) -> int:
    """Run the command that `argv` names, and return the exit status."""
    arguments = _parser().parse_args(argv)
    logs.set_up()
    handler: Callable[[argparse.Namespace], int] = arguments.handler
    try:
        return handler(arguments)
    except (SetupError, UnusableDatabase) as error:
        print(error, file=sys.stderr)
        return 1 if isinstance(error, Unreachable) else EXIT_SETUP_ERROR


def _version() -> str:
    try:
        return metadata.version("little-big-monster")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="little-big-monster",
        description="A Discord bot that hosts Little Big Fish and Go Monster!",
        epilog="Settings, such as DISCORD_TOKEN and DATABASE_PATH, come from the environment or .env in this folder.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    parser.set_defaults(handler=_run, or_demo=False, new_application=False, port=0, no_browser=False, language=DEFAULT)
    commands = parser.add_subparsers(metavar="COMMAND")

    run = commands.add_parser("run", help="connect to Discord and host games (the default)")
    run.add_argument("--or-demo", action="store_true", help="start the demo if no token is set")
    run.add_argument(
        "--new-application",
        action="store_true",
        help="move the database to this token's application, closing the matches of servers that it is not in",
    )

    demo = commands.add_parser("demo", help="play in your browser, on a simulated Discord")
    demo.set_defaults(handler=_demo)
    demo.add_argument("--port", type=int, default=0, help="the port on this machine (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    demo.add_argument("--language", choices=list(LANGUAGES), default=DEFAULT, help="what the bot speaks (default: en)")

    check = commands.add_parser("check", help="test the settings, the database and the login, and print both links")
    check.set_defaults(handler=_check)
    check.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also post the largest tables and a ping in this channel, edit them and delete them",
    )

    status = commands.add_parser("status", help="say whether the bot is healthy, with no token and no network")
    status.set_defaults(handler=_status)
    status.add_argument("--json", action="store_true", help="print the same as JSON, for a script")

    servers = commands.add_parser("servers", help="list the servers that have removed the bot")
    servers.set_defaults(handler=_servers)
    servers.add_argument("--delete", action="store_true", help="delete their data for good, even while the bot runs")

    backup = commands.add_parser("backup", help="copy the database and verify the copy, even while the bot runs")
    backup.set_defaults(handler=_backup)
    backup.add_argument("file", type=Path, help="the new file to write")

    rescue = commands.add_parser("rescue", help="save all that can be read of a damaged database")
    rescue.set_defaults(handler=_rescue)
    rescue.add_argument("file", type=Path, help="the new file to write; the damaged one is DATABASE_PATH")
    return parser


def _channel_id(written: str) -> int:
    """Parse a channel's id from an id, a mention, or a link to the channel or to a message in it."""
    found = re.fullmatch(r"(?:<?#|https://\S+/channels/[^/]+/)?([0-9]{15,20})(?:>|/[0-9]*)?", written.strip())
    if not found:
        raise argparse.ArgumentTypeError("give the channel's id, or its link (right-click the channel, Copy Link)")
    return int(found[1])


def _run(arguments: argparse.Namespace) -> int:
    settings = replace(Settings.load(), new_application=arguments.new_application)
    if not settings.token and arguments.or_demo:
        print(f"{NoToken()}\nStarting the demo now.\n", flush=True)
        return _demo(arguments)
    settings.require_token()
    from bot.hosting.commands.serve import serve

    if not signals.received():
        asyncio.run(serve(settings))
    return 0


def _demo(arguments: argparse.Namespace) -> int:
    try:
        from bot.demo import demo
    except ImportError as error:
        raise SetupError(
            f"The demo needs {error.name}: install the project again with its extra, such as pip install '.[demo]'."
        ) from None
    if not signals.received():
        asyncio.run(demo(arguments.port, not arguments.no_browser, arguments.language))
    return 0


def _check(arguments: argparse.Namespace) -> int:
    from bot.hosting.commands.check import check

    all_is_well = _run_until_signal(check(Settings.load(), arguments.channel))
    return 0 if all_is_well else 1


def _status(arguments: argparse.Namespace) -> int:
    from bot.hosting.commands.status import status

    is_healthy = status(Settings.load(), arguments.json)
    return 0 if is_healthy else 1


def _servers(arguments: argparse.Namespace) -> int:
    from bot.hosting.commands.servers import servers

    _run_until_signal(servers(Settings.load(), arguments.delete))
    return 0


def _backup(arguments: argparse.Namespace) -> int:
    from bot.store.backup import backup

    database = Settings.load().database
    try:
        backup(database, arguments.file, cancelled=lambda: signals.received() is not None)
    except UnusableDatabase:
        _exit_if_signalled()
        raise
    print(f"Copied {database} to {arguments.file}, and verified the copy.")
    return 0


def _rescue(arguments: argparse.Namespace) -> int:
    from bot.hosting.commands.rescue import report, rescue

    database = Settings.load().database
    rescued = _run_until_signal(rescue(database, arguments.file))
    print(report(rescued, database, arguments.file))
    return 0


def _run_until_signal(work: Coroutine[Any, Any, T]) -> T:
    """Run `work` and return its result. A signal cancels it, and exits the program."""

    async def run() -> T | None:
        return await unless_stopped(stop_requested(), work)

    result = asyncio.run(run())
    if result is None:
        _exit_if_signalled()
    assert result is not None
    return result


def _exit_if_signalled() -> None:
    """Exit with the status that a shell gives to a command that a signal cut short."""
    if number := signals.received():
        sys.exit(128 + number)

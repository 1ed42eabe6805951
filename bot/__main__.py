"""The command line. Each command imports what it needs, so that `--help` is quick and simcord stays in the demo."""

import argparse
import asyncio
import io
import logging
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from bot.config import NoToken, Settings, SetupError, Unreachable
from bot.store.errors import UnusableDatabase

NEEDS_THE_HOST = 2
"""The exit status when starting again would not help. Discord being out of reach exits with 1."""


def _version() -> str:
    try:
        return metadata.version("little-big-monster")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="little-big-monster",
        description="A Discord bot that hosts Little Big Fish and Go Monster!",
        epilog="Settings come from the environment or from .env in this folder: DISCORD_TOKEN and DATABASE_PATH.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    parser.set_defaults(command="run", or_demo=False, port=0, no_browser=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    run = commands.add_parser("run", help="connect to Discord and host games (the default)")
    run.add_argument("--or-demo", action="store_true", help="start the demo if no token is set")
    demo = commands.add_parser("demo", help="play in your browser, on a simulated Discord")
    demo.add_argument("--port", type=int, default=0, help="the port on this machine (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    commands.add_parser("check", help="test the settings, the database and the login, and print the invite link")
    commands.add_parser("backup", help="copy the database, even while the bot runs").add_argument("file", type=Path)
    return parser


def _set_up_logging() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A Windows console cannot show every name.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # discord.py warns that it cannot do voice, and that the client which only tests a login has no intents.
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())
    logging.getLogger("discord.state").addFilter(lambda record: "Guilds intent" not in record.getMessage())


def _demo(arguments: argparse.Namespace) -> int:
    try:
        from bot.demo import demo
    except ImportError as error:
        raise SetupError(
            f"The demo needs {error.name}: install the project again with its extra, such as pip install '.[demo]'."
        ) from None
    asyncio.run(demo(arguments.port, not arguments.no_browser))
    return 0


def _run(arguments: argparse.Namespace) -> int:
    settings = Settings.load()
    if not settings.token and arguments.or_demo:
        print(f"{NoToken()}\nStarting the demo now.\n", flush=True)
        return _demo(arguments)
    settings.require_token()
    from bot.hosting.serve import serve

    asyncio.run(serve(settings))
    return 0


def _check(arguments: argparse.Namespace) -> int:
    from bot.hosting.check import check

    return 0 if asyncio.run(check(Settings.load())) else 1


def _backup(arguments: argparse.Namespace) -> int:
    from bot.store.backup import backup

    database = Settings.load().database
    backup(database, arguments.file)
    print(f"Copied {database} to {arguments.file}.")
    return 0


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    _set_up_logging()
    command = {"demo": _demo, "check": _check, "backup": _backup}.get(arguments.command, _run)
    try:
        sys.exit(command(arguments))
    except (SetupError, UnusableDatabase) as error:
        print(error, file=sys.stderr)
        sys.exit(1 if isinstance(error, Unreachable) else NEEDS_THE_HOST)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()

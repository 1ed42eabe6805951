"""What makes a simulated bot cheap to start and to play with. None of it changes what the bot stores or sends.

The `locales` fixture takes them, and so `env` and `club` do, unless the test is marked `unabridged`.
With `--all` no test takes them, so that CI has SQLite's own threads and real worker processes.
"""

import asyncio
import contextvars
import json
import pickle
import sqlite3
import tempfile
from functools import cache, partial
from pathlib import Path

import aiosqlite
from discord import app_commands

from bot.gateway import emoji
from bot.runtime import worker
from bot.runtime.pool import Pool
from bot.store.database import Database

_name_of = cache(emoji.name_of)
_translations = {}
_empty_database = bytearray()


def take(monkeypatch):
    monkeypatch.setattr(aiosqlite, "connect", partial(aiosqlite.connect, factory=_Unsynced, check_same_thread=False))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _execute_at_once)
    monkeypatch.setattr(Pool, "_ask_a_worker", _ask_a_thread)
    monkeypatch.setattr(emoji, "name_of", _name_of)
    for kind in (app_commands.Command, app_commands.Group):
        monkeypatch.setattr(kind, "get_translated_payload", _translated_once(kind.get_translated_payload))


async def create_database(path):
    """Write an empty database. The migrations run only for the first."""
    if not _empty_database:
        with tempfile.TemporaryDirectory() as folder:
            async with Database(Path(folder, "empty.db")) as db:
                pass
            _empty_database.extend(db.path.read_bytes())
    path.touch(0o600)
    path.write_bytes(_empty_database)


class _Unsynced(sqlite3.Connection):
    """Its commits do not wait for the disk."""

    def executescript(self, script):
        return super().executescript(script.replace("synchronous = FULL", "synchronous = OFF"))


async def _execute_at_once(connection, function, *arguments, **options):
    """A trip to the connection's thread costs more than most statements. Other tasks still run before it returns."""
    if not connection._running or not connection._connection:
        raise ValueError("Connection closed")
    try:
        return function(*arguments, **options)
    finally:
        await asyncio.sleep(0)


async def _ask_a_thread(_pool, question, _seconds):
    """In place of a new process for each test. The question and the answer are still pickled."""
    outside_the_simulation = contextvars.Context()  # There, the clock is the real one.
    return await asyncio.to_thread(outside_the_simulation.run, worker._answer, *pickle.loads(question))


def _translated_once(translate):
    """discord.py asks for each description in each of Discord's thirty languages."""

    async def translated(command, tree, translator):
        key = json.dumps([command.qualified_name, command.to_dict(tree)])
        if key not in _translations:
            _translations[key] = json.dumps(await translate(command, tree, translator))
        return json.loads(_translations[key])

    return translated

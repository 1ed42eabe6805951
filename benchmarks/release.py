"""The computer players of release 1, taken from git history, as opponents."""

import importlib
import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from types import ModuleType

from rules_engine import Event, State

COMMIT = "bee0c1b"
PACKAGE = "release_1_engine"
"""The name under which that release's `rules_engine` is imported, beside today's."""


@cache
def engine() -> ModuleType:
    """Release 1's `rules_engine`, with its `ai`."""
    command = ["git", "archive", "--format=zip", f"{COMMIT}:rules_engine"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=False)
    if archive.returncode:
        raise LookupError(f"release 1 is commit {COMMIT}, which git cannot find: run this in a clone with full history")
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(Path(folder, PACKAGE))
        for source in Path(folder).rglob("*.py"):
            source.write_text(re.sub(r"\brules_engine\b", PACKAGE, source.read_text("utf-8")), "utf-8")
        sys.path.append(folder)
        importlib.import_module(f"{PACKAGE}.ai")
        sys.path.remove(folder)
    return sys.modules[PACKAGE]


def released_hard(state: State, history: Sequence[Event], rng: Random, seconds: float) -> str:
    """Release 1's `hard`, on its own engine. Its clock starts once the position and the events are in its own types."""
    old = engine()
    view = old.parse(str(state)).view(state.turn)
    events = [_old_event(event) for event in history]
    move: str = old.ai.choose(view, "hard", rng, events, seconds, clock=process_time)
    return move


def _old_event(event: Event) -> object:
    """The same event of Go Monster!, the only game whose players are given any."""
    values = [getattr(event, field.name) for field in fields(event)]
    return getattr(engine().go_monster.events, type(event).__name__)(*values)

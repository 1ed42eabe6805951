"""What draws a screen cannot be given a match's position: mypy refuses it, and the type has no room for it."""

import re
from pathlib import Path

import pytest
from mypy import api

from bot.matches.model.scene import public
from tests.ui.samples import match_at, random_game

PROGRAM = """
from bot.matches.model.match import Match
from bot.matches.model.scene import Scene, public
from bot.ui.menus import settings
from bot.ui.options import RenderOptions
from bot.ui.table import notices

def draw(match: Match, scene: Scene, options: RenderOptions) -> None:
    notices.ping(public(match), options)
    settings.confirm_erase(options, [public(match)])
    notices.ping(match, options)  # arg-type
    settings.confirm_erase(options, [match])  # list-item
    scene._replace(match=match)  # arg-type
    scene.match.progress  # attr-defined
    scene.match.state  # attr-defined
"""


@pytest.mark.slow
def test_mypy_refuses_the_live_match(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    printed, _, _ = api.run(["-c", PROGRAM, "--config-file=", "--strict", "--follow-imports=silent"])
    refused = re.findall(r":(\d+): error: .*\[([a-z-]+)\]", printed)
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert refused == [(str(number), line.partition("# ")[2]) for number, line in lines if "#" in line], printed


@pytest.mark.parametrize("name", ["progress", "state", "change"])
def test_a_public_match_has_no_room_for_a_secret(name):
    match = match_at(*random_game("monster", 2, 0))
    with pytest.raises(AttributeError):
        setattr(public(match), name, getattr(match, name))

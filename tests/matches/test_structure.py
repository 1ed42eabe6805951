"""Rules that the source keeps to, so that each kind of thing is done in one place."""

import ast
import re
from dataclasses import fields
from pathlib import Path

import pytest

import bot
from bot.cogs.base import Cog, button
from bot.matches.match import Match

SOURCE = Path(bot.__file__).parent
FIELDS = {field.name for field in fields(Match)}
NOT_MATCHES = ("self", "panel")
"""Other objects, which have a field that is named like one of a match's."""


def assigned_fields(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        is_written = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        if is_written and node.attr in FIELDS and ast.unparse(node.value) not in NOT_MATCHES:
            found.append(ast.unparse(node))
    return found


def test_only_a_match_assigns_its_own_fields():
    others = [path for path in SOURCE.rglob("*.py") if path != SOURCE / "matches" / "match.py"]
    found = {path.name: written for path in others if (written := assigned_fields(path.read_text("utf-8")))}
    assert found == {}


@pytest.mark.parametrize("line", ["match.proposal = None", "m.version += 1", "a, stale.match.note = 1, 2"])
def test_that_check_sees_each_way_to_assign(line):
    assert assigned_fields(line)


def reached_through_matches(source):
    """Outside a constructor, where the parts of the bot are handed over."""
    found = []
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) and "init__" not in function.name:
            found += re.findall(r"matches\.(?:db|clock|limiter|rng)\b", ast.unparse(function))
    return found


def test_matches_is_not_the_way_to_the_database_the_time_or_the_limits():
    assert reached_through_matches("async def tap(self): await self._matches.db.read('')")
    paths = [path for package in ("cogs", "display", "features") for path in (SOURCE / package).rglob("*.py")]
    assert [path.name for path in paths if reached_through_matches(path.read_text("utf-8"))] == []


class Twice(Cog):
    @button("dance")
    async def one(self, interaction, route): ...

    @button("sing", "dance")
    async def another(self, interaction, route): ...


class Rival(Cog):
    @button("play")
    async def play(self, interaction, route): ...


async def test_a_second_handler_for_an_action_is_an_error_within_a_cog_or_across_two(club):
    services = next(iter(club.bot.cogs.values())).services
    with pytest.raises(ValueError, match="dance has two handlers"):
        Twice(services).routes()
    with pytest.raises(ValueError, match="play has two handlers"):
        club.bot.router.add_buttons(Rival(services))

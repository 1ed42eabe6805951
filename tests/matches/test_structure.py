"""Rules that the source keeps to, so that each kind of thing is done in one place."""

import ast
from dataclasses import fields
from pathlib import Path

import pytest

import bot
from bot.cogs.base import Cog, Services, button
from bot.matches.match import Match

SOURCE = Path(bot.__file__).parent
FIELDS = {field.name for field in fields(Match)}


def assigned_fields(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        is_written = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        if is_written and node.attr in FIELDS and ast.unparse(node.value) != "self":
            found.append(ast.unparse(node))
    return found


def test_only_a_match_assigns_its_own_fields():
    others = [path for path in SOURCE.rglob("*.py") if path != SOURCE / "matches" / "match.py"]
    found = {path.name: written for path in others if (written := assigned_fields(path.read_text("utf-8")))}
    assert found == {}


@pytest.mark.parametrize("line", ["match.offer = None", "m.version += 1", "a, stale.match.note = 1, 2"])
def test_that_check_sees_each_way_to_assign(line):
    assert assigned_fields(line)


class Twice(Cog):
    @button("dance")
    async def one(self, interaction, route): ...

    @button("sing", "dance")
    async def another(self, interaction, route): ...


class Rival(Cog):
    @button("play")
    async def play(self, interaction, route): ...


NO_SERVICES = Services(*[None] * len(Services._fields))


def test_two_handlers_for_one_action_in_a_cog_are_an_error():
    with pytest.raises(ValueError, match="dance has two handlers"):
        Twice(NO_SERVICES).routes()


async def test_a_handler_for_another_cogs_action_is_an_error(club):
    with pytest.raises(ValueError, match="play has two handlers"):
        club.bot.router.add_buttons(Rival(NO_SERVICES))

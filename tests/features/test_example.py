"""The feature that `docs/architecture.md` builds works as it is printed there."""

import re
from pathlib import Path

import pytest

from bot import client
from bot.locales import LANGUAGES, parse
from tests.club import text

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")


def block(language):
    [found] = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return found


@pytest.fixture(autouse=True)
def coin(monkeypatch):
    added = parse(block("toml"))
    for words in LANGUAGES.values():
        monkeypatch.setattr(words, "entries", added | words.entries)
    module = {"__name__": "coin"}
    exec(block("python"), module)
    monkeypatch.setattr(client, "FEATURES", (*client.FEATURES, module["setup"]))


async def test_it_tosses_after_a_restart_too_has_a_limit_and_is_in_help(club):
    assert "`/coin` tosses a coin." in text(await club.slash(club.ann, "help"))
    toss = await club.slash(club.ann, "coin")
    await club.restart()
    sides = {text(await club.tap(club.ann, toss, "Toss again")) for _ in range(10)}
    assert sides == {"It's heads.", "It's tails."}
    assert text(await club.tap(club.ann, toss, "Toss again")) == LANGUAGES["en"]("refusal.too_often", most=10)

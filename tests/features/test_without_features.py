"""The core alone is a bot that plays, and that offers nothing which it does not have."""

import json

import pytest

from bot import client
from bot.features.training.buttons import TrainingAction
from tests.club import buttons, labels, text

TRAINING = client.FEATURES


@pytest.fixture(autouse=True)
def no_features(monkeypatch):
    monkeypatch.setattr(client, "FEATURES", ())


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fish", "monsters"])
async def test_a_game_is_played_to_its_end(club, game):
    await getattr(club, game)()
    assert (await club.play_out()).ending == "played"
    assert labels(club.table()) == ["Rematch", "Replay", "Share", "More"]


async def test_find_opens_a_challenge_in_its_channel(club):
    panel = await club.slash(club.ann, "play")
    assert "Tables" not in labels(panel)
    assert "**Ann** is looking" in text(await club.tap(club.ann, panel, "Find a Little Big Fish game"))


async def test_no_remote_panel_works_since_nothing_would_check_it(club):
    first, _ = await club.fish()
    assert "My board" not in labels(await club.tap(first, club.table(), "More"))
    listing = await club.slash(first.user, "games")
    assert buttons(listing) == []
    assert "I don't know that button" in text(
        await club.forge(first.user, listing, f"2:{(await club.match()).id}:0:hand:")
    )


async def test_nothing_leads_to_training(club):
    assert {"learn", "puzzle"}.isdisjoint(command.name for command in club.bot.tree.get_commands())
    for command in ("play", "help", "settings"):
        reply = await club.slash(club.mod, command)
        assert buttons(reply)
        assert buttons(reply, *TrainingAction) == []
        assert "/learn" not in text(reply)
        assert "puzzle" not in text(reply)
    assert buttons(await club.slash(club.ann, "practice", game="monster"), "more")


async def test_a_try_from_before_is_refused_kindly_and_is_still_exported_and_erased(club, monkeypatch):
    monkeypatch.setattr(client, "FEATURES", TRAINING)
    await club.restart()
    panel = await club.slash(club.ann, "puzzle", game="lbf")
    [give_up] = buttons(panel, TrainingAction.GIVE_UP)
    monkeypatch.setattr(client, "FEATURES", ())
    await club.restart()
    for action in (TrainingAction.GIVE_UP, "hand"):
        custom_id = give_up["custom_id"].replace(TrainingAction.GIVE_UP, action)
        assert "I don't know that button" in text(await club.forge(club.ann, panel, custom_id))

    privacy = await club.slash(club.ann, "privacy")
    await club.tap(club.ann, privacy, custom_id="1:-:0:export:")
    [exercise] = json.loads(club.file(club.private(club.ann)[-1]))["exercises"]
    assert exercise["match_id"] == give_up["custom_id"].split(":")[1]
    await club.forge(club.ann, privacy, "1:-:0:confirm_erase:")
    assert await club.bot.db.read("SELECT * FROM exercises") == []

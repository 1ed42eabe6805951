from pathlib import Path

import pytest

from bot import client
from bot.hosting.commands.check import replays
from bot.locales import LANGUAGES, parse
from bot.ui.games import GAME_UIS
from rules_engine import GAMES
from tests.club import buttons, labels, text
from tests.third_game import engine, game_ui


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    section = parse(Path(__file__).with_name("words.toml").read_text("utf-8"))
    for words in LANGUAGES.values():
        monkeypatch.setattr(words, "entries", section | words.entries)
    from tests.third_game.cog import Stones

    monkeypatch.setitem(GAMES, "stones", engine.GAME)
    monkeypatch.setitem(GAME_UIS, "stones", game_ui.GAME_UI)
    monkeypatch.setattr(client, "COGS", (Stones, *client.COGS))


async def test_it_is_played_against_a_computer_to_its_end_and_its_rematch(club, caplog):
    table = await club.slash(club.ann, "stones start", computer="normal")
    await club.tap(club.ann, table, "1")
    assert "**Computer** takes" in text(table)
    await club.restart()
    first = await club.play_out()
    assert first.ending == "played"
    assert "The last stone has been taken." in text(table)
    assert await replays(club.bot.matches, first.id)

    await club.tap(club.ann, table, "Rematch")
    second = await club.play_out()
    assert second.id != first.id
    assert second.game == "stones"
    assert second.ending == "played"
    assert "at random" not in caplog.text


async def test_the_computer_plays_it_well(club):
    await club.alone("stones start", engine.Heap(4))
    await club.tap(club.ann, club.table(), "Hint")
    assert "Take " in text(club.table())
    async with club.bot.matches.changing((await club.match()).id) as match:
        match.change_seat(1, computer="hard")
    await club.tap(club.ann, club.table(), "1")
    assert (await club.match()).seats[1].place == 1


async def test_its_own_words_explain_a_bad_move(club):
    await club.alone("stones start", engine.Heap(2))
    match = await club.match()
    reply = await club.forge(club.ann, club.table(), f"1:{match.id}:{match.revision}:play:3")
    assert text(reply) == "Take one to three of the 2 stones."


async def test_between_people_it_has_a_history_a_replay_and_ratings(club):
    table = await club.slash(club.ann, "stones start", opponent=club.bob)
    await club.tap(club.bob, table, "Accept")
    match = await club.play_out()
    assert all(seat.rating for seat in match.seats)
    assert "takes" in text(await club.tap(club.ann, await club.tap(club.ann, club.table(), "More"), "History"))
    assert buttons(await club.tap(club.ann, club.table(), "Replay"), "step")
    assert "Stones" in text(await club.slash(club.ann, "stats"))


async def test_help_offers_it_and_teaches_it(club):
    page = await club.slash(club.ann, "help")
    assert "/stones start" in text(page)
    [learn] = [label for label in labels(page, "page") if "Stones" in label]
    assert "Whoever takes the last one wins." in text(await club.tap(club.ann, page, learn))

"""`/me`, and the style that it chooses."""

import json

import pytest

from tests import simulator
from tests.club import buttons, labels, text, words
from tests.diagrams import lbf, monster

IN_TEXT = "```"
IN_SPRITES = "<:"


async def my_board(club, who):
    menu = await club.tap(who, club.table(), "More")
    await club.tap(who, menu, "My board")
    return menu


async def test_the_style_is_for_all_that_is_private_everywhere_and_after_a_restart(club, ann):
    assert "**My board:** Text" in text(await ann.choose("Text"))
    await club.restart()
    there = club.away(simulator.Away.FRIENDS)
    for place, who in ((club, club.ann), (club, club.ann.user), (there, there.ann)):
        for command, options in (("practice", {"game": "lbf"}), ("puzzle", {"game": "monster"}), ("lbf rules", {})):
            assert IN_TEXT in text(await place.slash(who, command, **options))
    assert IN_SPRITES in text(await club.slash(club.bob, "lbf rules"))
    await ann.choose("The place's own")
    await club.style("unicode")
    assert "🐠" in text(await club.slash(club.ann, "lbf rules"))


async def test_what_is_open_follows_a_new_style_but_the_table_does_not(club, ann):
    await club.monsters()
    hand = await club.slash(club.ann, "hand")
    others_hand = await club.slash(club.bob, "hand")
    await club.slash(club.ann.user, "lbf start", computer="easy")
    await ann.choose("Text")
    assert IN_TEXT in text(hand)
    assert IN_TEXT in text(club.table(ann.dm_channel))
    assert IN_SPRITES in text(others_hand)
    assert IN_SPRITES in text(club.table())


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fish", "monsters"])
async def test_a_whole_game_is_played_on_my_board(club, ann, game, locales, both_speeds):
    await ann.choose("Text")
    await getattr(club, game)()
    panel = await my_board(club, club.ann)
    while (match := await club.match()).live:
        assert IN_TEXT in text(panel)
        if match.is_turn_of(club.ann.id):
            choices = buttons(panel, "play") or buttons(panel, "look")
            eager = [each for each in choices if "eat" in each["label"]]
            options = buttons(panel, "look") if game == "fish" and club.rng.random() < 0.3 else eager or choices
            await club.tap(club.ann, panel, custom_id=club.rng.choice(options or choices)["custom_id"])
        else:
            await club.tap_something()
    assert "Rematch" in labels(panel)
    assert IN_SPRITES in text(club.table())


async def test_my_board_is_in_my_language_and_outlasts_the_next_menu(club, locales):
    await club.fish(lbf())
    locales[club.ann.id] = "fr"
    panel = await club.tap(club.ann, club.table(), "More")
    await club.tap(club.ann, panel, "Mon plateau")
    await club.tap(club.ann, panel, "Plus")
    assert panel.id in [each.id for each in club.private(club.ann)]


async def test_a_second_board_takes_the_place_of_the_first(club):
    await club.fish(lbf())
    await my_board(club, club.ann)
    second = await my_board(club, club.ann)
    assert [each.id for each in club.private(club.ann) if buttons(each, "zoom")] == [second.id]


async def test_a_spectators_board_follows_the_game_and_has_no_move(club):
    first, _ = await club.fish(lbf("Sd1"))
    panel = await my_board(club, club.cy)
    assert labels(panel) == ["Refresh", "Zoom", "More"]
    await club.slash(first, "lbf move", move="d1 f1 d1")
    assert "f1→d1" in text(panel)
    await club.restart()
    await club.tap(club.cy, panel, "Refresh")
    assert labels(panel) == ["Refresh", "Zoom", "More"]


async def test_a_spectators_board_shows_no_card(club):
    await club.style("text")
    await club.monsters(position=monster("2r,8g/3o,8r"))
    panel = await my_board(club, club.cy)
    assert labels(panel) == ["Refresh", "Zoom", "More"]
    assert words(panel) == words(club.table())
    assert "welcome to watch" in text(await club.tap(club.cy, club.table(), "My hand"))


async def test_settings_are_exported_and_erased(club, ann):
    await ann.choose("Unicode", "By DM")
    await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")
    exported = json.loads(club.file(club.private(club.ann)[-1]))
    assert exported["own_settings"] == [{"server": None, "style": "unicode", "pings": "dm"}]
    assert exported["mailboxes"][0]["channel_id"] == str(ann.dm_channel.id)
    await club.erase(club.ann)
    await club.tap(club.ann.user, ann.dms()[0], "Stop DMs")
    for table in ("own_settings", "mailboxes", "players"):
        assert await club.bot.db.read(f"SELECT * FROM {table}") == []
    assert IN_SPRITES in text(await club.slash(club.ann, "lbf rules"))
    channel = await ann.waiting_game()
    await ann.rest()
    assert ann.pinged(channel)
    assert len(ann.dm_requests()) == 1


async def test_damaged_settings_count_as_the_default(club, ann):
    await ann.choose("Text", "By DM")
    await club.bot.db.write("UPDATE own_settings SET style = x'ff'")
    await club.bot.db.write("UPDATE mailboxes SET channel_id = 'lost'")
    await club.restart()
    assert "The place's own" in text(await club.slash(club.ann, "me"))
    assert ann.pinged(await ann.waiting_game())

"""The final table, History, Replay and the rule pages say what is so."""

import re

import pytest

from bot.locales import LANGUAGES
from bot.runtime.time import MINUTE
from bot.ui.menus import help_pages
from bot.ui.options import STYLES, RenderOptions
from tests.club import labels, text, words
from tests.diagrams import lbf, monster
from tests.ui.samples import EMOJI


async def whole_history(club):
    page = await club.tap(club.eve, await club.tap(club.eve, club.table(), "More"), "History")
    told = text(page)
    while "Earlier" in labels(page):
        told = text(await club.tap(club.eve, page, "Earlier")) + "\n" + told
    return told


async def test_the_table_history_and_replay_say_who_left_and_who_played_on(club):
    await club.monsters(3)
    await club.play_turns(2)
    await club.resign(club.cy)
    await club.play_turns(4)
    await club.resign(club.bob)
    assert "left after 2 turns, so ranks below those who stayed; the computer played on" in text(club.table())
    before, after = (await whole_history(club)).split("**Cy** resigns.")
    assert "**Cy** asks" in before
    assert "Computer" not in before
    assert "**Computer for Cy**" in after
    assert "**Cy**" not in after
    replay = await club.tap(club.eve, club.table(), "Replay")
    frames = [text(replay)]
    while "Next" in labels(replay):
        frames.append(text(await club.tap(club.eve, replay, "Next")))
    before, _, after = "\n".join(frames).partition("> **Cy** resigns.")
    assert "> **Cy** asks" in before
    assert "Computer" not in before
    assert "> **Computer for Cy**" in after
    assert re.search(
        r"After \d+ turns in all, Cy resigns", club.file(await club.tap(club.eve, replay, "Download")).decode()
    )


async def test_stats_give_the_true_reason_for_having_no_rating(club):
    await club.fish()
    await club.resign(club.bob)
    assert "once each person has played two turns" in text(await club.slash(club.ann, "stats"))


async def test_a_draw_has_no_medals(club):
    first, second = await club.fish()
    await club.play_turns(2)
    await club.offer(first, "Offer a draw")
    await club.tap(second, club.table(), "Accept")
    assert "It's a draw" in text(club.table())
    assert "🥇" not in text(club.table())


async def test_everyone_is_told_who_stopped_a_match(club):
    await club.fish()
    await club.slash(club.mod, "end")
    [told] = club.announcements()
    assert "**Mod** stopped" in told.content


async def test_a_replay_shows_the_points_that_the_table_showed_and_then_the_ending(club):
    await club.monsters(2, monster())
    on_the_table = re.findall(r"-?\d+ pts", words(club.table()))
    await club.play_turns(1)
    await club.resign(club.bob)
    replay = await club.slash(club.eve, "replay")
    assert re.findall(r"-?\d+ pts", words(replay))[:2] == on_the_table[:2] == ["0 pts", "0 pts"]
    assert "wins" not in text(replay)
    assert "Ann wins\nBob resigned." in text(await club.tap(club.eve, replay, "Last"))


async def test_a_downloaded_game_begins_with_its_players_date_and_result(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.slash(first, "lbf move", move="d1 f1 d1")
    await club.env.advance_time(10 * MINUTE + 1)
    await club.tap(first, club.table(), "Claim")
    file = club.file(await club.tap(club.eve, await club.slash(club.eve, "replay"), "Download"))
    assert file.decode().splitlines()[:5] == [
        f"# Little Big Fish, {club.env.now().date()}, {(await club.match()).id}",
        f"# Seat 0: {first.name}, place 1",
        f"# Seat 1: {second.name}, place 2",
        f"# 🏆 {first.name} wins",
        f"# After 1 turn in all, {second.name} runs out of time, and leaves.",
    ]


async def test_an_undo_of_several_moves_is_not_called_a_step(club):
    first, _ = await club.fish(lbf("Sc3"))
    await club.slash(first, "lbf move", move="c3 b3 grow")
    await club.tap(first, club.table(), "Undo")
    assert f"{first.name} began the turn again" in text(club.table())


async def test_a_long_match_id_is_not_called_a_move(club):
    assert (
        text(await club.slash(club.ann, "replay", match="x" * 101)) == "That is too long: I read up to 100 characters."
    )


def rule_pages(options):
    return "\n".join(
        block for page in range(5) for block in help_pages.rules("lbf", page, options) if isinstance(block, str)
    )


@pytest.mark.parametrize("rule", ["Figures are limited", "50 turns", "The fisherman can end the game"])
def test_the_pages_give_the_rules_for_running_out(rule):
    assert rule in rule_pages(RenderOptions(LANGUAGES["en"]))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_name_the_colours_only_in_a_style_that_has_them(language, style):
    options = RenderOptions(LANGUAGES[language], style, EMOJI)
    has_colours = style != "unicode"
    assert (options.words("lbf.side.pink").lower() in rule_pages(options).lower()) == has_colours
    assert (options.words("lbf.side.orange").lower() in rule_pages(options).lower()) == has_colours


async def test_a_buried_table_comes_down_with_its_result(club):
    first, _ = await club.fish(lbf("Sd4", "Sc4", steps=1))
    buried = club.table()
    for _ in range(5):
        await club.eve.send(club.channel, "Chat")
    await club.tap(first, buried, "← c4 · eat")
    [table] = club.tables()
    assert table.id != buried.id
    assert "wins" in text(table)

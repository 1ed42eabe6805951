"""Each style shows every legal target, and what stands on it."""

import re

import pytest

from bot.locales import LANGUAGES
from bot.ui import grid
from bot.ui.games import GAME_UIS
from bot.ui.lbf import board as sea
from bot.ui.monster import board as city
from bot.ui.options import RenderOptions
from rules_engine.little_big_fish.squares import NAMES
from tests.diagrams import lbf, monster
from tests.ui.test_board_drawing import ALONE, TEXT, UNICODE, below, draw, scene_of
from tests.ui.test_news import positions


def unicode_sea(text):
    """The sign on each square."""
    rows = re.findall(r"^(\d)\ufe0f\u20e3(.*)", text, re.MULTILINE)
    return {
        file + row: sign
        for row, line in rows
        for file, sign in zip("abcdef", re.findall(r"\S\ufe0f?", line), strict=True)
    }


def test_in_unicode_every_target_is_marked_and_whatever_is_covered_is_in_the_key():
    covered = 0
    for progress in positions(1):
        state = progress.state
        if state.wait != "step":
            continue
        fish = state.moves()[0][:2]
        screen = draw(scene_of(progress.anchor, *progress.moves), selection=fish)
        signs = unicode_sea(screen[1])
        targets = {move[3:] for move in state.moves() if move.startswith(fish)}
        assert {name for name, sign in signs.items() if sign in "🎯🍴"} == targets
        for square, name in enumerate(NAMES):
            there = [sea.TERRAIN[state.sea.terrain[square]]]
            if (piece := state.fish(square)) and signs[name] not in sea.NEWBORN:
                there.append(sea.FISH[piece[0]][piece[1]])
            for sign in set(there) - {"🟦", signs[name]}:
                assert re.search(f"{sign} on (\\w\\d, )*{name}", below(screen))
                covered += 1
    assert covered > 50


def test_a_birth_square_under_a_crab_is_in_the_key():
    assert "🥚 on d2" in below(draw(scene_of(lbf("Sa1,Sf1", "Md2"))))


def test_a_reviews_better_move_is_marked_on_its_prey():
    known = scene_of(lbf("Sd4", "Sc4,Sf6"))._replace(hint=("d4-c4",), is_advice=True)
    assert unicode_sea(GAME_UIS["lbf"].board(known, UNICODE, ""))["c4"] == "⭐"
    assert "🦐\u00a0on\u00a0c4" in GAME_UIS["lbf"].key(known, UNICODE, "")


@pytest.mark.parametrize(("options", "smash"), [(UNICODE, "💥"), (TEXT, "!")], ids=["unicode", "text"])
def test_a_stop_on_a_building_is_drawn_as_a_smash(options, smash):
    known = scene_of(monster("8r,8g/3o", wait="pair"), seat=0, seats=ALONE)
    assert draw(known, options, "8g")[1].count(smash) == 2
    assert "hint: a building to smash" in below(draw(known, options, hint=("pair:8g,8r:g8",)))


def test_no_sign_among_the_black_streets_is_a_dark_one():
    start = monster("2r,8r,8g/3o", wait="pair")
    board = draw(scene_of(start, "pair:8g,8r:g8"))[1]
    assert city.STREET == "⬛"
    assert not set(board) & set("🦍👣")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAME_UIS)
def test_a_long_legend_is_broken_into_lines_between_its_entries(game, language):
    known = scene_of(lbf() if game == "lbf" else monster(), seat=0)
    lines = GAME_UIS[game].pieces(known, RenderOptions(LANGUAGES[language])).splitlines()
    assert len(lines) > 1
    for line in lines:
        assert all(" " not in entry and "\u00a0" in entry for entry in line.removeprefix("-# ").split(" · "))
        assert grid._fits_a_line(line.removeprefix("-# "), grid._SMALL_PRINT_SCALE)

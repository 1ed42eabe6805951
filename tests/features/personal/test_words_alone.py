"""In the text style, all can be played from what a screen reader says: no grid, emoji, arrow or colour."""

import re
from random import Random

import pytest

from bot.features.training.tries import day_of
from bot.locales import LANGUAGES
from bot.matches.model.kinds import Ending
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.results import replays
from bot.ui.games import GAME_UIS
from bot.ui.menus import records
from bot.ui.options import RenderOptions
from bot.ui.table import table
from rules_engine import ai, lessons, puzzles
from rules_engine.bits import members
from rules_engine.go_monster import cards, city, moves as monster_moves
from rules_engine.little_big_fish.moves import MOVES
from rules_engine.little_big_fish.squares import NAMES
from tests import solitary
from tests.club import buttons, words
from tests.diagrams import lbf
from tests.features.training.test_lessons import a_try
from tests.ui.samples import match_at, random_game

SIZES = ("small", "medium", "large")
MONSTERS = ("rex", "gorilla", "octopus", "mech")
TILES = ("top left", "top right", "bottom left", "bottom right")


def spoken(text):
    """Letters, digits and punctuation, without the grid."""
    text = re.sub(r"```.*?```|`.`", " ", text, flags=re.DOTALL)
    return " ".join(re.sub(r"[^\w\s.,:;()·'/-]|-#", "", text).split())


def listed(heard, what):
    return set(re.search(rf"{what}: ([^.]*)\.", heard)[1].split(", ")) - {"none"}


def assert_position_is_told(heard, state, seat):
    if str(state).startswith("lbf"):
        for number, side in enumerate(("Orange", "Pink")):
            fish = {f"{SIZES[state.size(each)]} {NAMES[each]}" for each in members(state.school(number))}
            assert listed(heard, side) == fish
            assert f"ate {len(state.eaten[number])} of 5" in heard
        assert listed(heard, "Wrecks") == {
            name for name, kind in zip(NAMES, state.sea.terrain, strict=True) if kind == "#"
        }
        return
    assert listed(heard, "Monsters") == {f"{MONSTERS[each]} {city.NAMES[at]}" for each, at in enumerate(state.monsters)}
    assert listed(heard, "Buildings") == {city.NAMES[each] for each in members(state.buildings)}
    for card in members(state.hands[seat]) if seat is not None and state.wait == "ask" else ():
        assert card_said(card) in heard


def card_said(card):
    return f"{cards.VALUES[cards.value_of(card)]} {MONSTERS[cards.suit_of(card)]}"


def labels_to_tap(state, move):
    """How the buttons that make the move begin, in order. One that is not needed is not there."""
    if not str(state).startswith("lbf"):
        meaning = monster_moves.decode(move)
        if meaning.wait == "ask":
            return [f"{cards.VALUES[meaning.value]} ", f"Computer {meaning.seat}"]
        return [card_said(meaning.card), card_said(meaning.partner), rf"(\d · )?{city.NAMES[meaning.stop]}"]
    meaning = MOVES[move]
    match meaning.wait:
        case "step":
            return [
                f"{NAMES[meaning.origin]} (small|medium|large)",
                f"{NAMES[meaning.origin]} to {NAMES[meaning.target]}",
            ]
        case "start":
            return [" ".join(NAMES[each] for each in members(meaning.squares))]
        case "whirlpool":
            way = "clockwise" if meaning.quarters == 1 else "anticlockwise"
            other_way = [] if meaning.quarters == 1 else ["Other way"]
            return [TILES[meaning.quadrant], *other_way, f"Confirm {TILES[meaning.quadrant]} {way}"]
        case "plankton":
            return [move.capitalize()]
    return [NAMES[meaning.square]]


async def play_by_ear(club, panel, match, move):
    """Check what is heard against the position, and make the move by the words on the buttons."""
    heard = spoken(words(panel))
    assert_position_is_told(" ".join([heard, *(each["label"] for each in buttons(panel))]), match.state, match.turn)
    for wanted in labels_to_tap(match.state, move):
        offered = buttons(panel, "play", "look")
        assert len({spoken(each["label"]) for each in offered}) == len(offered)
        found = [each for each in offered if re.match(wanted, spoken(each["label"]))]
        if found and (await club.bot.matches.get(match.id)).revision == match.revision:
            await club.tap(club.ann, panel, custom_id=found[0]["custom_id"])
    sql = "SELECT entry FROM log WHERE match_id = ? AND revision = ?"
    assert (await club.bot.db.read(sql, (match.id, match.revision + 1)))[0]["entry"] == move


@pytest.mark.slow
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_whole_game(club, ann, game):
    await ann.choose("Text")
    panel = await club.slash(club.ann, "practice", game=game, computer="easy")
    while match := await solitary.live_match(club, club.ann):
        await play_by_ear(club, panel, match, ai.choose(match.state.view(match.turn), "easy", Random(match.revision)))
    assert re.search("wins|draw", spoken(words(panel)))
    assert game == "lbf" or "Place 1:" in spoken(words(panel))


@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_puzzle(club, ann, game):
    await ann.choose("Text")
    panel = await club.slash(club.ann, "puzzle", game=game)
    puzzle = puzzles.daily(game, day_of(club.bot.matches.clock()))
    while match := await solitary.live_match(club, club.ann):
        so_far = (await club.bot.matches.full_history(match)).moves
        move = next(each for each in match.state.moves() if puzzles.judge(puzzle, [*so_far, each]) != "failed")
        await play_by_ear(club, panel, match, move)
    assert "Solved" in spoken(words(panel))


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_every_lesson(club, ann, game):
    await ann.choose("Text")
    panel = await club.slash(club.ann, "learn", game=game)
    for number, lesson in enumerate(lessons.LESSONS[game], 1):
        for move in a_try(lesson, passing=True):
            await play_by_ear(club, panel, await solitary.live_match(club, club.ann), move)
        assert "Right." in spoken(words(panel))
        if number < len(lessons.LESSONS[game]):
            await club.tap(club.ann, panel, "Next")


def test_the_selected_fish_a_risk_and_a_hint_are_said():
    match = match_at(lbf("Sd1,Sf1", "Lc3", steps=1))
    match.change_seat(1, user_id=None, computer="easy")
    screen = table.draw(scene(match, 0), RenderOptions(LANGUAGES["en"], "text"), overlay=table.Overlay(hint=("d1-c1",)))
    heard = spoken(" ".join(block for block in screen if isinstance(block, str)))
    assert listed(heard, "Selected") == {"d1"}
    assert "Hint: d1 to c1" in heard
    said = [spoken(each.label) for row in screen if isinstance(row, list) for each in row]
    assert any(each.startswith("d1 to c1") and each.endswith("· hint") for each in said)
    assert any(each.endswith("(danger)") for each in said)


@pytest.mark.parametrize("game", ["lbf", "monster"])
def test_each_picture_gives_the_position_within_discords_limit(game):
    start, moves = random_game(game, 2, 1)
    english = RenderOptions(LANGUAGES["en"])
    for played in range(4, len(moves), 7):
        known = scene(match := match_at(start, moves[:played]), 0)
        assert_position_is_told(GAME_UIS[game].zoom(known, english).alt_text, match.state, 0)
        assert len(GAME_UIS[game].zoom(known, RenderOptions(LANGUAGES["fr"])).alt_text) <= 1024
    whole = Progress(start, moves)
    shared = records.animation(
        scene(match_at(start, moves, ending=Ending.PLAYED), None), replays.frames(whole), english
    )
    assert_position_is_told(shared.alt_text, whole.state, None)

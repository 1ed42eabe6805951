"""What the table and the panel show, drawn straight from a position."""

from random import Random

import pytest

from benchmarks.phone import games
from bot.locales import LANGUAGES
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Seat
from bot.ui import grid, sprites
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions
from bot.ui.screen import button
from bot.ui.table import table
from rules_engine import roll
from rules_engine.go_monster import cards, events, set_up
from tests.diagrams import lbf, monster
from tests.ui.samples import make_match

EMOJI = {name: f"<{name}>" for name in sprites.images()}
ENGLISH = LANGUAGES["en"]
UNICODE = RenderOptions(ENGLISH, "unicode")
TEXT = RenderOptions(ENGLISH, "text")
SPRITES = RenderOptions(ENGLISH, "sprites", EMOJI)
PEOPLE = (Seat(1, "Ann"), Seat(2, "Bob"), Seat(3, "Cy"), Seat(4, "Dee"))
ALONE = (PEOPLE[0], Seat(computer="normal"))


def scene_of(start, *moves, seat=None, seats=None):
    progress = Progress(start, moves)
    progress.trim()
    game = str(start).split()[0]
    seats = seats or PEOPLE[: start.seats]
    return scene(make_match(game, seats, status="playing", progress=progress, deadline=9), seat)


def draw(known, options=UNICODE, selection="", **overlay):
    return table.draw(known, options, selection, table.Overlay(**overlay))


def below(screen):
    return screen[2].replace("\u00a0", " ")


def above(screen):
    return screen[0].replace("\u00a0", " ")


def buttons(screen, action):
    return [each for row in screen if isinstance(row, list) for each in row if each.route.action == action]


def labels(screen, action="play"):
    return [each.label for each in buttons(screen, action)]


# Both games


def test_each_player_is_a_line_on_their_own_side_with_their_latest_turn():
    screen = draw(scene_of(lbf("Sa1,Sc3", "Sd4,Sf6"), "c3-c4", "c4-d4", "f6-d6"))
    assert above(screen) == "🦐 **Bob** 0/5 🔵❇️🔺🔶"
    assert below(screen).startswith("🐠 **Ann** 1/5 🔵❇️🔺🔶\n-# c3→c4, c4→d4 **eats**\n-# Bob: f6→d6\n")


def test_pinks_last_turn_stands_under_pinks_name():
    screen = draw(scene_of(lbf(turn="pink"), "f6-d6", "d6-f6"))
    assert above(screen).splitlines()[1] == "-# f6→d6, d6→f6"
    assert "d6" not in below(screen)


def test_there_is_one_prompt_and_the_deadline_is_in_it():
    assert [line for line in below(draw(scene_of(lbf()))).splitlines() if "➜" in line or "<t:" in line] == [
        "➜ **Ann**, step 1/2 · <t:9:R>"
    ]


@pytest.mark.sweep
@pytest.mark.parametrize("kind", [games.KINDS[0], games.KINDS[2], games.KINDS[4]], ids=lambda kind: kind.title)
def test_the_lines_above_the_board_stay_as_many_through_a_turn(kind):
    counts = {}
    for moment in games.moments(kind, seed=1):
        if moment.move:
            for screen in games.screens(moment, UNICODE, table.Overlay(tip=f"{kind.game}.lesson.goal")):
                counts.setdefault(moment.scene.match.turn_began, set()).add(screen[0].count("\n"))
    assert len(counts) > 10
    assert {len(each) for each in counts.values()} == {1}


@pytest.mark.sweep
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tip_is_short_enough_for_one_line(language):
    words = LANGUAGES[language]
    known = [moment.scene for kind in games.KINDS[1:3] for moment in games.moments(kind, seed=1)]
    keys = {key for each in known for key in table.story.tips(each)}
    assert len(keys) > 10
    assert [key for key in keys if len(words(key).replace("*", "")) > 42] == []


def test_a_row_holds_what_fits_one_line_and_each_group_begins_its_own():
    fish = [button(None, "a1", "look", number)._replace(emoji="🐠") for number in range(4)]
    steps = [button(None, "a1", "play", number) for number in range(6)]
    wide = [button(None, "← c3 · naissance · sans naissance" * 2, "play")]
    assert [len(row) for row in grid.packed(fish, steps, wide)] == [3, 1, 5, 1, 1]


def test_rows_are_as_long_as_they_can_be_where_components_are_short():
    wide = [button(None, "a wide button, alone on its line", "play", number) for number in range(20)]
    assert [len(row) for row in grid.packed(wide)] == [5, 5, 5, 5]


def test_a_computers_level_gives_way_before_its_line_wraps():
    assert "(normal)" not in above(draw(scene_of(lbf(), seats=ALONE), UNICODE))
    assert "(normal)" in above(draw(scene_of(lbf(plankton="BGRY,B"), seats=ALONE)))


# Little Big Fish


def test_the_selected_fish_its_targets_and_its_prey_each_have_a_sprite_of_their_own():
    board = draw(scene_of(lbf("Sa1,Sd4", "Sc4,Sf6")), SPRITES, "d4")[1]
    assert board.count("os-selected>") == 1
    assert board.count("ps-target>") == 1
    assert board.count("o-target>") >= 1


@pytest.mark.parametrize(
    ("start", "moves", "selection", "hint", "in_unicode", "in_text", "meaning"),
    [
        (lbf("Sa1,Sd4", "Sc4,Sf6"), [], "d4", (), "🔆", "<", "selected"),
        (lbf("Sa1,Sd4", "Sc4,Sf6"), [], "d4", (), "🎯", "*", "can go"),
        (lbf("Sa1,Sd4", "Sc4,Sf6"), [], "d4", (), "🍴", "x", "can take"),
        (lbf("Sa1,Sd4", "Sc4,Sf6"), [], "", ("d4-d3",), "⭐", "!", "hint"),
        (lbf("Sc3", "Sa6,Sf6", steps=1), ["c3-c4"], "", (), "💨", "'", "just left"),
        (lbf("Sc3", "Sa6,Sf6", steps=1), ["c3-c4"], "", (), None, '"', "arrived"),
        (lbf("Sd3", "Sa6,Sf6", steps=1), ["d3-d2", "birth:d1"], "", (), "🐟", "^", "newborn"),
        (lbf(bag="W"), ["a1-b1", "token:whirlpool"], "spin:nw:cw", (), "🌀", "~", "turned tile"),
    ],
)
def test_each_mark_of_the_sea_is_explained_while_it_is_there(
    start, moves, selection, hint, in_unicode, in_text, meaning
):
    known = scene_of(start, *moves)
    screen = draw(known, TEXT, selection, hint=hint)
    assert in_text in screen[1]
    assert f"`{in_text}` {meaning}" in below(screen)
    if in_unicode:
        screen = draw(known, UNICODE, selection, hint=hint)
        assert in_unicode in screen[1]
        assert f"{in_unicode} {meaning}" in below(screen)
    assert meaning not in below(draw(scene_of(lbf("Sa1,Sd4"))))


def test_a_step_that_ends_the_turn_in_danger_is_marked_against_a_computer_only():
    last_step = lbf("Mc3", "Ld5", steps=1, plankton="-,-")
    screen = draw(scene_of(last_step, seats=ALONE))
    assert labels(screen) == ["← b3", "↑ c4 ⚠", "→ d3 ⚠"]
    assert "⚠ a fish could be eaten" in below(screen)
    assert "⚠" not in str(draw(scene_of(last_step)))


def test_the_first_step_of_a_turn_is_never_marked_as_a_danger():
    assert "⚠" not in str(draw(scene_of(lbf("Mc3", "Ld5"), seats=ALONE)))


def test_a_whirlpool_is_previewed_either_way_before_it_can_be_confirmed():
    known = scene_of(lbf(bag="W"), "a1-b1", "token:whirlpool")
    assert labels(draw(known)) == []
    assert labels(draw(known), "look") == ["↻ top left", "↻ top right", "↻ bottom left", "↻ bottom right"]
    preview = draw(known, TEXT, "spin:sw:cw")
    assert "Orange: small a2." in preview[1]
    assert [each.route.argument for each in buttons(preview, "play")] == ["spin:sw:cw"]
    other_way = buttons(preview, "look")[-1]
    assert other_way.label == "↺ Other way"
    reversed_preview = draw(known, TEXT, other_way.route.argument)
    assert "Orange: small c2." in reversed_preview[1]
    assert "bottom left anticlockwise" in labels(reversed_preview, "look")


def test_an_empty_reserve_is_shown_before_a_growth_or_birth_fails_for_it():
    screen = draw(scene_of(lbf("Ma3,Lc1,Ld1")), selection="a3")
    assert "None left in reserve: large" in below(screen)
    assert "→ b3 · can't grow" in labels(screen)
    screen = draw(scene_of(lbf("Sa1,Sa3,Sc1,Sd3,Sf1,Sf3")), selection="d3")
    assert "None left in reserve: small" in below(screen)
    assert "↓ d2 · no birth" in labels(screen)
    assert "reserve" not in below(draw(scene_of(lbf())))


@pytest.mark.parametrize(
    ("start", "token", "told"),
    [
        (lbf("Sa1,Sf1", bag="F"), "fisherman", "a1→b1 draws **the fisherman**, who removes this fish"),
        (lbf(bag="G"), "grow", "a1→b1 draws a growth, grows"),
        (lbf("La1", bag="G"), "grow", "a1→b1 draws a growth, in vain"),
        (lbf(bag="W"), "whirlpool", "a1→b1 draws a whirlpool"),
        (lbf(bag="B"), "birth", "a1→b1 draws a birth"),
    ],
)
def test_a_surprise_is_told_to_the_player_who_drew_it(start, token, told):
    assert told in below(draw(scene_of(start, "a1-b1", f"token:{token}")))


def test_a_surprise_at_the_end_of_a_turn_stays_through_the_computers_answer():
    moves = ["a1-b1", "token:fisherman", "f6-d6", "d6-f6"]
    start = lbf("Sa1,Sf1", bag="F", steps=1)
    assert "the fisherman" in below(draw(scene_of(start, *moves, seats=ALONE)))
    assert "the fisherman" not in below(draw(scene_of(start, *moves, "f1-d1", seats=ALONE)))


def test_a_hint_selects_its_fish_and_stars_its_square_and_its_button():
    screen = draw(scene_of(lbf("Sa1,Sd4", "Sc4,Sf6"), seats=ALONE), hint=("d4-c4",))
    assert screen[1].count("⭐") == 1
    assert [label for label in labels(screen) if "⭐" in label] == ["⭐ ← c4 · eat"]
    assert "⭐ **d4→c4**: it eats a fish." in below(screen)


def test_a_hint_does_not_call_it_an_escape_while_the_fish_can_still_be_eaten():
    known = scene_of(lbf("Mc4", "Ld4", steps=1, plankton="-,-"), seats=ALONE)
    assert "away from an enemy" not in below(draw(known, hint=("c4-c3",)))
    known = scene_of(lbf("Mc3", "Ld4", steps=1, plankton="-,-"), seats=ALONE)
    assert "away from an enemy" in below(draw(known, hint=("c3-b3",)))


# Go Monster!


def test_an_ask_is_remembered_long_after_its_turn_and_forgotten_once_the_card_has_gone():
    start = monster("2r,8g/3o,5r")
    moves = ["ask:8:1", "draw:Kr", "ask:3:0", "draw:Qr", "ask:2:1", "draw:Jr", "ask:5:0", "draw:8r"]
    moves += ["ask:K:1", "draw:9r"]
    assert "has **2 8 K**" in above(draw(scene_of(start, *moves, seat=1)))
    assert "has **2 K**" in above(draw(scene_of(start, *moves, "ask:8:0", seat=1)))


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("seed", range(5))
def test_remembered_asks_are_true_of_the_real_hands_and_the_same_for_every_viewer(seats, seed):
    rng = Random(seed)
    progress = Progress(set_up(rng, seats))
    match = make_match("monster", PEOPLE[:seats], status="playing", progress=progress)
    remembered = 0
    while not (state := progress.state).outcome:
        memory = scene(match, None).memory
        for seat in range(seats):
            shown = events.values_shown(memory, seat)
            assert set(shown) <= set(cards.values_in(state.hands[seat]))
            assert scene(match, seat).memory == memory
            remembered += len(shown)
        progress.play(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
        progress.trim()
    assert remembered > 50


def test_an_opponent_who_is_known_to_hold_the_value_says_so_on_their_button():
    known = scene_of(monster("2r,8g/3o,8r/4r"), "ask:8:2", "draw:Kr", seat=1)
    assert labels(draw(known, selection="8")) == ["Ann has one", "Cy"]


def test_an_opponents_turn_says_what_it_took_from_the_viewer():
    start = monster("2r,8g/3o,8r/4r")
    pair = next(move for move in start.play("ask:8:1").moves() if move.endswith("g8"))
    moves = ["ask:8:1", pair, "ask:2:2", "draw:Kr"]
    assert "took an 8 from you, **smashed 1**, asked Cy for a 2" in above(draw(scene_of(start, *moves, seat=1)))
    assert "took an 8 from Bob, **smashed 1**, asked you for a 2" in above(draw(scene_of(start, *moves, seat=2)))


def test_the_cards_are_the_buttons_with_the_boards_monsters_and_say_if_they_could_smash():
    screen = draw(scene_of(monster("Ar,8g/3o"), seat=0), SPRITES)
    assert labels(screen) == ["A •", "8 •••💥"]
    assert [each.emoji for each in buttons(screen, "play")] == ["<icon-monster-r>", "<icon-monster-g>"]


def test_a_waiting_player_sees_each_card_whole():
    screen = draw(scene_of(monster("Ar/8g"), seat=1))
    assert "**8**\u2060🦧\u2060•••" in below(screen)


@pytest.mark.parametrize(("options", "sign"), [(UNICODE, grid.keycap), (TEXT, str), (SPRITES, "stop-{}>".format)])
def test_each_stop_has_the_same_number_on_its_square_and_its_button(options, sign):
    known = scene_of(monster("8r,8g/3o", wait="pair"), seat=0)
    screen = draw(known, options, "8g")
    stops = [label.replace("💥", "").split(" · ")[:2] for label in labels(screen) if label[0].isdigit()]
    assert len(stops) == (4 if options == SPRITES else 2)
    for number, square in stops:
        rows = [line for line in screen[1].splitlines() if line != "```"]
        row = rows[9 - int(square[1])]
        assert sign(int(number)) in row[1:]


@pytest.mark.parametrize(
    ("options", "key", "hinted", "left"),
    [
        (UNICODE, "💥 building to smash · 1️⃣2️⃣ stop", "⭐ hint", "💨 just left"),
        (TEXT, "`!` building to smash · `1 2` stop", "`@` hint", "`:` just left"),
    ],
)
def test_each_mark_of_the_city_is_explained_while_it_is_there(options, key, hinted, left):
    start = monster("2r,8r,8g/3o", wait="pair")
    pair = next(move for move in start.moves() if move.endswith("g8"))
    known = scene_of(start, seat=0, seats=ALONE)
    assert key in below(draw(known, options, "8g"))
    assert hinted in below(draw(known, options, hint=(pair,)))
    assert left in below(draw(scene_of(start, pair, seat=0), options))
    assert "stop" not in below(draw(known, options))


def test_a_card_with_one_partner_and_one_stop_is_played_at_a_tap():
    known = scene_of(monster("Ar,Ag/3o", wait="pair", buildings="a5"), seat=0)
    assert "pair:Ar,Ag:a8" in [each.route.argument for each in buttons(draw(known), "play")]


def test_a_lone_value_goes_straight_to_whom():
    assert labels(draw(scene_of(monster("8g/3o/4r"), seat=0))) == ["Bob", "Cy"]


@pytest.mark.parametrize("game", GAME_UIS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_alt_text_of_a_picture_names_what_is_on_the_board(game, language):
    known = scene_of(lbf("Mc3", "Ld4")) if game == "lbf" else scene_of(monster(), seat=0)
    alt_text = GAME_UIS[game].zoom(known, RenderOptions(LANGUAGES[language])).alt_text
    assert ("c3" if game == "lbf" else "a9") in alt_text
    assert len(alt_text) <= 1024

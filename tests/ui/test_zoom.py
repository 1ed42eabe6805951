"""The Zoom pictures: what they show, what they keep secret, and what they weigh."""

import pickle
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.matches.model.progress import Progress
from bot.ui.drawing import city as monster_zoom, sea as fish_zoom
from bot.ui.drawing.board import latest_events
from bot.ui.lbf.trail import trail_of
from rules_engine import go_monster, little_big_fish
from rules_engine.go_monster.cards import DECK, VALUES
from rules_engine.little_big_fish.events import Ate, Born, Hooked, Spun, Swam
from rules_engine.little_big_fish.squares import SQUARES, TILE_SQUARES

SEA = little_big_fish.parse(
    "lbf tiles=B0,G0,R0,Y0 orange=Sa1,Mc3,Ld1 pink=Sa6,Md4,Lf6 turn=orange steps=2 wait=step"
    " eaten=-,- plankton=BGRY,BGRY bag=BBFFGGWW quiet=0 floor=0"
)


def city(hands="2r,8g,Kr/3o,8r"):
    return go_monster.parse(
        f"monster hands={hands} played=-/- smashed=0/0 monsters=a9,i9,i1,a1"
        " buildings=a5,b3,b7,c2,c8,d5,e1,e4,e6,e9,f5,g2,g8,h3,h7,i5 turn=0 wait=ask"
    )


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def changed(first, second):
    """The box around all that visibly differs between two pictures, or None. Their palettes may differ slightly."""
    return ImageChops.difference(first, second).convert("L").point(lambda level: 255 if level > 40 else 0).getbbox()


def scenes(game, seed):
    """The first seat's view and turns after each move of a random game."""
    rng = Random(seed)
    progress = Progress(game.set_up(rng, 2))
    yield progress.state.view(0), []
    while not progress.state.outcome:
        progress.play(rng.choice(progress.state.moves()))
        progress.trim()
        yield progress.state.view(0), progress.events_seen_by(0)


@pytest.mark.slow
def test_importing_the_bot_does_not_load_pillow():
    code = "import sys, bot.client; print('PIL' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert result.stdout == "False\n", result.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "zoom"), [(little_big_fish, fish_zoom), (go_monster, monster_zoom)])
def test_a_game_can_be_drawn_from_start_to_end_through_a_pickle(game, zoom):
    played = list(scenes(game, seed=3))
    for view, turns in [*played[:3], *played[:: len(played) // 8], played[-1]]:
        draw, arguments = pickle.loads(pickle.dumps((zoom.picture, (view, turns))))
        png = draw(*arguments)
        assert png == zoom.picture(view, turns)
        assert 720 <= opened(png).width <= 1080
        assert zoom.frame(view, turns).size == (480, 540)


def test_a_crowded_sea_is_under_200_kb():
    every_figure = little_big_fish.parse(
        "lbf tiles=B0,G0,R0,Y0 orange=Sa1,Sa3,Sb1,Sb2,Sb3,Sc1,Mc3,Md1,Md2,Md3,Le2,Lf1"
        " pink=Sa4,Sa5,Sa6,Sb6,Sc4,Sc5,Mc6,Md4,Md5,Md6,Le4,Le5 turn=orange steps=2 wait=step"
        " eaten=-,- plankton=BGRY,BGRY bag=BBFFGGWW quiet=0 floor=0"
    )
    turn = [Swam(1, SQUARES["f4"], SQUARES["e4"], 2), Ate(1, SQUARES["e4"], 0), Spun(1, 0, 1)]
    assert len(fish_zoom.picture(every_figure, [turn])) < 200_000


def test_a_hand_of_the_whole_deck_is_under_200_kb():
    view = city().view(0)._replace(hands=(DECK, None))
    assert len(monster_zoom.picture(view, [])) < 200_000


def test_the_last_completed_turn_is_shown_with_the_one_under_way():
    first = [Born(0, 1)]
    second = [Born(1, 2)]
    third = [Born(0, 3)]
    assert latest_events([first, second, third], to_move=1) == third
    assert latest_events([first, second, third], to_move=0) == second + third
    assert latest_events([first, second, third], to_move=None) == third
    assert latest_events([first, []], to_move=1) == first
    assert latest_events([], to_move=0) == []


def test_arrows_and_losses_follow_a_turned_tile():
    before = [Swam(0, SQUARES["d3"], SQUARES["c3"], 0), Ate(0, SQUARES["c3"], 0)]
    after = [Swam(0, SQUARES["c1"], SQUARES["d1"], 0)]
    trail = trail_of([*before, Spun(0, quadrant=2, quarters=1), *after])
    assert trail.steps == [(SQUARES["d3"], SQUARES["c1"], 0), (SQUARES["c1"], SQUARES["d1"], 0)]
    assert trail.lost == {SQUARES["c1"]: (1, 0)}
    assert trail.marks == dict.fromkeys(TILE_SQUARES[2], "turned")


def test_a_newborn_is_marked_only_while_it_is_there():
    born = Born(0, 5)
    assert trail_of([born]).marks == {5: "born"}
    assert trail_of([born, Swam(0, 5, 4, 0)]).marks == {}
    assert trail_of([born, Swam(1, 4, 5, 0), Ate(1, 5, 0)]).marks == {}
    assert trail_of([born, Hooked(1, 5, owner=0, size=0)]).marks == {}


def test_an_arrow_is_drawn_between_its_two_squares():
    step = Swam(1, SQUARES["f6"], SQUARES["f4"], 0)
    left, top, right, bottom = changed(fish_zoom.frame(SEA, []), fish_zoom.frame(SEA, [[step]]))
    assert 396 < left < right < 468  # The file f.
    assert 12 < top < 84  # The row 6.
    assert 156 < bottom < 228  # The row 4.


def test_no_arrow_joins_the_ends_of_a_step_that_a_whirlpool_has_parted():
    parted, whole = (Swam(0, SQUARES[origin], SQUARES["c3"], 0) for origin in ("d3", "b3"))
    assert trail_of([parted, whole, Spun(0, quadrant=2, quarters=1)]).arrows == [(SQUARES["c2"], SQUARES["c1"], 0)]


def test_an_arrow_bends_with_the_wreck_that_its_fish_swam_through():
    plain, swum = (fish_zoom.frame(SEA, turns) for turns in ([], [[Swam(0, SQUARES["a4"], SQUARES["b3"], 0)]]))
    middle_of_b4 = (140, 188, 148, 196)
    assert changed(plain.crop(middle_of_b4), swum.crop(middle_of_b4))


def test_a_monsters_arrow_follows_the_streets_round_a_building():
    start = go_monster.parse(
        "monster hands=8r,8g/3o played=-/- smashed=0/0 monsters=a9,e5,i1,a1 buildings=e6,f6 turn=0 wait=pair"
    )
    move = "pair:8g,8r:f6"
    frame = monster_zoom.frame(start.play(move).view(None), [start.events(move)])
    middle_of_f5 = (30 + 49 * 5 + 24, 9 + 49 * 4 + 24)
    assert frame.getpixel(middle_of_f5) == (0xF0, 0xB0, 0x70)


def test_the_reach_is_that_of_the_enemy_of_the_side_to_move_unless_a_seat_is_given():
    assert fish_zoom.picture(SEA, []) == fish_zoom.picture(SEA, [], seat=0)
    assert fish_zoom.picture(SEA._replace(turn=1), []) == fish_zoom.picture(SEA, [], seat=1)
    assert changed(opened(fish_zoom.picture(SEA, [], seat=0)), opened(fish_zoom.picture(SEA, [], seat=1)))


def test_belongings_are_drawn_on_their_owners_side_and_the_bag_at_the_foot():
    whole = opened(fish_zoom.picture(SEA, []))

    def top_of_change(**fields):
        return changed(whole, opened(fish_zoom.picture(SEA._replace(**fields), [])))[1] / whole.height

    assert top_of_change(plankton=("BGRY", "BGY")) < 0.1
    assert 0.8 < top_of_change(plankton=("BGY", "BGRY")) < 0.9
    assert top_of_change(bag="BFGW") > 0.9
    assert top_of_change(eaten=("S", "")) < 0.1  # Pink's reserve is one smaller.


def test_a_seat_that_is_not_in_the_game_is_refused():
    with pytest.raises(ValueError, match="seats 0 and 1, not 2"):
        fish_zoom.picture(SEA, [], seat=2)


def test_the_city_shows_the_viewers_hand_and_no_other():
    picture = monster_zoom.picture(city().view(0), [])
    assert monster_zoom.picture(city("2r,8g,Kr/4m,Jo").view(0), []) == picture
    assert monster_zoom.picture(city("2r,8g,Ko/3o,8r").view(0), []) != picture


def test_a_spectator_sees_no_hand():
    picture = monster_zoom.picture(city().view(None), [])
    assert monster_zoom.picture(city("5r,6g,7r/4m,Jo").view(None), []) == picture
    assert opened(picture).height < opened(monster_zoom.picture(city().view(0), [])).height


def test_a_frame_of_the_city_shows_no_hand():
    assert monster_zoom.frame(city().view(0), []) == monster_zoom.frame(city().view(None), [])


def test_a_smash_is_shown_on_its_square():
    view, turns = next(scene for scene in scenes(go_monster, 3) if scene[1] and scene[1][-1][-1].kind == "smashed")
    with_smash = monster_zoom.frame(view, turns)
    without = monster_zoom.frame(view, [*turns[:-1], turns[-1][:-1]])
    left, top, right, bottom = changed(with_smash, without)
    file, row = divmod(turns[-1][-1].square, 10)
    assert ((left + right) // 2 - 30) // 49 == file
    assert (450 - (top + bottom) // 2) // 49 == row


def test_cards_print_the_values_that_are_given():
    french = [*VALUES[:10], "V", "D", "R"]
    with_king = city().view(0)
    without = city().view(1)
    assert monster_zoom.picture(with_king, [], french) != monster_zoom.picture(with_king, [])
    assert monster_zoom.picture(without, [], french) == monster_zoom.picture(without, [])


def test_too_few_values_are_refused():
    with pytest.raises(ValueError, match="13 card values, not 3"):
        monster_zoom.picture(city().view(0), [], "VDR")


def test_a_frame_shows_the_score_under_the_board():
    left, top, _, _ = changed(fish_zoom.frame(SEA, []), fish_zoom.frame(SEA._replace(eaten=("", "S")), []))
    assert top >= 480 and left > 240
    before, after = (monster_zoom.frame(each.view(None), []) for each in (city(), city()._replace(smashed=(1, 0))))
    _, top, right, _ = changed(before, after)
    assert top >= 480 and right < 240

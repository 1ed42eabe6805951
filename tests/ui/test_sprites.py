"""The sprite set: complete, small enough, and laid out the right way round."""

import re
from functools import cache
from io import BytesIO
from itertools import combinations, product
from typing import get_args

import pytest
from PIL import Image, ImageChops, ImageStat

from art.catalogue import drawings, zoom_drawings
from bot.gateway.emoji import name_of
from bot.ui import sprites
from bot.ui.sprites import city_grid, city_icon, images, sea_grid, sea_icon, variants
from bot.ui.squares import CityMark, CitySquare, SeaMark, SeaSquare
from rules_engine.little_big_fish.sea import TILES

IMAGES = images()
FISH = list(product(range(2), range(3)))
SWIMMABLE = ".+?BGRY"
ICONS = {
    *[variants.fish_icon(*fish) for fish in FISH],
    *map(variants.monster_icon, range(4)),
    *map(variants.plankton_icon, "BGRY"),
    variants.building_icon(),
}


def sea_of(square: SeaSquare) -> list[list[str]]:
    return sea_grid([[square] * 6] * 6)


@cache
def grey(name: str) -> Image.Image:
    """A sprite in greyscale, at the size of an inline emoji on the dark theme."""
    sprite = Image.open(BytesIO(IMAGES[name])).convert("RGBA")
    page = Image.alpha_composite(Image.new("RGBA", sprite.size, "#313338"), sprite)
    return page.convert("L").resize((22, 22), Image.Resampling.BOX)


def pixels_apart(first: str, second: str) -> int:
    """How many of the 484 pixels differ by an eighth of the grey scale or more."""
    return sum(ImageChops.difference(grey(first), grey(second)).histogram()[32:])


def names_on_boards(sea_marks, city_marks) -> set[str]:
    grids = [sea_of(SeaSquare(*fields)) for fields in product(SWIMMABLE + "#", [None, *FISH], sea_marks)]
    for fields in product((False, True), (None, *range(4)), city_marks, range(15)):
        grids.append(city_grid([[CitySquare(*fields)] * 9] * 9))
    return {name for grid in grids for line in grid for name in line}


def test_every_square_has_a_sprite_and_every_sprite_a_use() -> None:
    assert names_on_boards(get_args(SeaMark), get_args(CityMark)) | ICONS == set(IMAGES)


def test_the_artwork_draws_the_sprites_that_are_shipped() -> None:
    assert set(drawings()) == set(IMAGES)
    assert set(zoom_drawings()) == set(sprites.zoom_images())


def test_the_set_is_small() -> None:
    assert len(IMAGES) < 520
    for name, png in IMAGES.items():
        image = Image.open(BytesIO(png))
        assert re.fullmatch("[a-z0-9-]+", name)
        assert image.format == "PNG"
        assert image.size == (128, 128), name
        assert len(png) < 5000, name


def test_no_two_sprites_are_the_same_picture() -> None:
    pixels = {Image.open(BytesIO(png)).convert("RGBA").tobytes() for png in IMAGES.values()}
    assert len(pixels) == len(IMAGES)


def test_no_two_sprites_get_the_same_emoji_name() -> None:
    assert len({name_of(png) for png in IMAGES.values()}) == len(IMAGES)


def test_the_sprites_of_a_plain_board_come_first() -> None:
    plain = sprites.plain_names()
    assert plain == names_on_boards([""], [""]) | ICONS
    assert set(list(IMAGES)[: len(plain)]) == plain


def test_every_sprite_has_a_plain_stand_in() -> None:
    for name in IMAGES:
        assert sprites.stand_in(name) in sprites.plain_names()
    for name in sprites.plain_names():
        assert sprites.stand_in(name) == name


def test_a_stand_in_shows_the_same_piece_and_ground() -> None:
    for terrain, fish, mark in product(SWIMMABLE + "#", [None, *FISH], get_args(SeaMark)):
        assert sprites.stand_in(sea_icon(SeaSquare(terrain, fish, mark))) == sea_icon(SeaSquare(terrain, fish))
    for building, monster, mark in product((False, True), (None, *range(4)), get_args(CityMark)):
        marked = city_icon(CitySquare(building, monster, mark, number=3))
        assert sprites.stand_in(marked) == city_icon(CitySquare(building, monster))


def test_icons_have_a_transparent_ground() -> None:
    for name in ICONS:
        alpha = Image.open(BytesIO(IMAGES[name])).convert("RGBA").getchannel("A")
        assert alpha.getpixel((0, 0)) == 0, name
        assert alpha.getpixel((64, 64)) == 255, name


def test_the_sea_has_row_six_on_top_and_file_a_on_the_left() -> None:
    rows = [[SeaSquare(".")] * 6 for _ in range(6)]
    rows[1][4] = fish = SeaSquare("B", (1, 2), "selected")
    grid = sea_grid(rows)
    assert [len(line) for line in grid] == [7] * 7
    assert [line[0] for line in grid] == ["x6", "x5", "x4", "x3", "x2", "x1", "xx"]
    assert grid[-1][1:] == ["xa", "xb", "xc", "xd", "xe", "xf"]
    assert grid[1][5] == sea_icon(fish)


def test_the_city_has_row_nine_on_top_and_file_a_on_the_left() -> None:
    rows = [[CitySquare()] * 9 for _ in range(9)]
    rows[7][8] = monster = CitySquare(monster=2)
    grid = city_grid(rows)
    assert [len(line) for line in grid] == [10] * 10
    assert grid[7][9] == city_icon(monster)
    assert grid[7][0] == "x2"
    assert grid[-1][9] == "xi"


def test_neighbouring_tiles_differ_in_brightness_under_every_fish() -> None:
    for terrain, fish in product(SWIMMABLE + "#", [None, *FISH]):
        lines = [line[1:] for line in sea_of(SeaSquare(terrain, fish))]
        shallow = lines[1][1]
        deep = lines[1][4]
        assert lines[4][4] == shallow
        assert lines[4][1] == deep
        assert ImageStat.Stat(grey(shallow)).mean[0] - ImageStat.Stat(grey(deep)).mean[0] > 10, (terrain, fish)


def test_each_tile_is_rounded_at_its_own_four_corners() -> None:
    for tile in TILES.values():
        top, _, bottom = tile.split()
        assert top[0] + top[2] + bottom[0] + bottom[2] == "....", "only open water has rounded sprites"
    lines = [line[1:] for line in sea_of(SeaSquare("."))[:6]]
    for x, y in product(range(6), repeat=2):
        alpha = Image.open(BytesIO(IMAGES[lines[y][x]])).convert("RGBA").getchannel("A")
        cut = {
            (right, down) for right, down in product((0, 2), repeat=2) if not alpha.getpixel((right * 63, down * 63))
        }
        assert cut == {(x % 3, y % 3)} & set(product((0, 2), repeat=2))


@pytest.mark.parametrize("mark", ["", "target"])
def test_fish_and_terrain_stay_distinct_in_small_greyscale(mark: SeaMark) -> None:
    squares = [SeaSquare(terrain, fish, mark) for terrain, fish in product(SWIMMABLE, [None, *FISH])]
    for first, second in combinations(squares, 2):
        if first.terrain == second.terrain or first.fish == second.fish:
            assert pixels_apart(sea_icon(first), sea_icon(second)) >= 15, (first, second)


def test_every_mark_of_the_sea_differs_from_every_other_in_small_greyscale() -> None:
    for terrain, fish, deep in product(SWIMMABLE, [None, *FISH], (False, True)):
        marks = ["", "target", "last", "turned", "hint"]
        if fish:
            marks.append("selected")
        if fish and fish[1] == 0:
            marks.append("born")
        names = [sea_icon(SeaSquare(terrain, fish, mark), deep) for mark in marks]
        for first, second in combinations(names, 2):
            assert pixels_apart(first, second) >= 60, (first, second)


def test_a_turned_wreck_shows_in_small_greyscale() -> None:
    for deep in (False, True):
        assert pixels_apart(sea_icon(SeaSquare("#"), deep), sea_icon(SeaSquare("#", mark="turned"), deep)) >= 60


def test_the_city_stays_distinct_in_small_greyscale() -> None:
    squares = [CitySquare(building, mark=mark) for building, mark in product((False, True), ("", "stop", "hint"))]
    squares.append(CitySquare(mark="last"))
    for suit, mark in product(range(4), ("", "selected", "last", "smashed")):
        squares.append(CitySquare(monster=suit, mark=mark))
    for first, second in combinations(squares, 2):
        assert pixels_apart(city_icon(first), city_icon(second)) >= 60, (first, second)


def test_numbered_stops_stay_distinct_in_small_greyscale() -> None:
    stops = [CitySquare(building, None, "stop", number) for building, number in product((False, True), range(13))]
    for first, second in combinations(stops, 2):
        least = 15 if first.building == second.building else 200
        assert pixels_apart(city_icon(first), city_icon(second)) >= least, (first, second)


def test_a_stop_past_twelve_has_no_number() -> None:
    assert city_icon(CitySquare(mark="stop", number=13)) == city_icon(CitySquare(mark="stop"))

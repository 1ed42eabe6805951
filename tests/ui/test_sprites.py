"""The sprite set: complete, small enough, and laid out the right way round."""

import re
from io import BytesIO
from itertools import combinations, product
from typing import get_args

import pytest
from PIL import Image, ImageChops, ImageStat

from art.catalogue import drawings
from bot.ui.sprites import city_grid, city_icon, images, sea_grid, sea_icon
from bot.ui.squares import CityMark, CitySquare, SeaMark, SeaSquare

IMAGES = images()
FISH = list(product(range(2), range(3)))
SWIMMABLE = ".+?BGRY"


def sea_of(square: SeaSquare) -> list[list[str]]:
    return sea_grid([[square] * 6] * 6)


def grey(name: str) -> Image.Image:
    """A sprite in greyscale, at the size of an inline emoji on the dark theme."""
    sprite = Image.open(BytesIO(IMAGES[name])).convert("RGBA")
    page = Image.alpha_composite(Image.new("RGBA", sprite.size, "#313338"), sprite)
    return page.convert("L").resize((22, 22), Image.Resampling.BOX)


def pixels_apart(first: str, second: str) -> int:
    """How many of the 484 pixels differ by an eighth of the grey scale or more."""
    return sum(ImageChops.difference(grey(first), grey(second)).histogram()[32:])


def test_every_square_has_a_sprite_and_every_sprite_a_use() -> None:
    grids = [sea_of(SeaSquare(*fields)) for fields in product(SWIMMABLE + "#", [None, *FISH], get_args(SeaMark))]
    for fields in product((False, True), (None, *range(4)), get_args(CityMark)):
        grids.append(city_grid([[CitySquare(*fields)] * 9] * 9))
    assert {name for grid in grids for line in grid for name in line} == set(IMAGES)


def test_the_artwork_draws_the_sprites_that_are_shipped() -> None:
    assert set(drawings()) == set(IMAGES)


def test_the_set_is_small_and_has_no_duplicates() -> None:
    assert len(set(IMAGES.values())) == len(IMAGES) < 150
    for name, png in IMAGES.items():
        image = Image.open(BytesIO(png))
        assert re.fullmatch("[a-z0-9]{2,4}", name)
        assert (image.format, image.mode, image.size) == ("PNG", "P", (96, 96)), name
        assert len(png) < 4096, name


def test_the_sea_has_row_six_on_top_and_file_a_on_the_left() -> None:
    rows = [[SeaSquare(".")] * 6 for _ in range(6)]
    rows[1][4] = fish = SeaSquare("B", (1, 2), "selected")
    grid = sea_grid(rows)
    assert [len(line) for line in grid] == [7] * 7
    assert [line[0] for line in grid] == ["x6", "x5", "x4", "x3", "x2", "x1", "xx"]
    assert grid[-1][1:] == ["xa", "xb", "xc", "xd", "xe", "xf"]
    assert (grid[1][5], grid[1][0], grid[-1][5]) == (sea_icon(fish), "x5", "xe")


def test_the_city_has_row_nine_on_top_and_file_a_on_the_left() -> None:
    rows = [[CitySquare()] * 9 for _ in range(9)]
    rows[7][8] = monster = CitySquare(monster=2)
    grid = city_grid(rows)
    assert [len(line) for line in grid] == [10] * 10
    assert (grid[7][9], grid[7][0], grid[-1][9]) == (city_icon(monster), "x2", "xi")


@pytest.mark.parametrize("square", [*map(SeaSquare, SWIMMABLE + "#"), SeaSquare(".", (0, 0)), SeaSquare(".", (1, 1))])
def test_neighbouring_tiles_differ_in_brightness(square: SeaSquare) -> None:
    lines = [line[1:] for line in sea_of(square)[:6]]
    shallow, deep = lines[0][0], lines[0][5]
    assert lines == [[shallow] * 3 + [deep] * 3] * 3 + [[deep] * 3 + [shallow] * 3] * 3
    assert ImageStat.Stat(grey(shallow)).mean[0] - ImageStat.Stat(grey(deep)).mean[0] > 15


@pytest.mark.parametrize("mark", ["", "target"])
def test_fish_and_terrain_stay_distinct_in_small_greyscale(mark: SeaMark) -> None:
    squares = [SeaSquare(terrain, fish, mark) for terrain, fish in product(SWIMMABLE, [None, *FISH])]
    for first, second in combinations(squares, 2):
        if first.terrain == second.terrain or first.fish == second.fish:
            assert pixels_apart(sea_icon(first), sea_icon(second)) >= 15, (first, second)


def test_marks_show_in_small_greyscale() -> None:
    for terrain in SWIMMABLE:
        marks: list[SeaMark] = ["", "target", "last"]
        for first, second in combinations(marks, 2):
            assert pixels_apart(*(sea_icon(SeaSquare(terrain, mark=mark)) for mark in (first, second))) >= 60
        for fish, mark in product(FISH, get_args(SeaMark)[1:]):
            assert pixels_apart(sea_icon(SeaSquare(terrain, fish)), sea_icon(SeaSquare(terrain, fish, mark))) >= 60


def test_the_city_stays_distinct_in_small_greyscale() -> None:
    squares = [CitySquare(), CitySquare(True), CitySquare(mark="stop"), CitySquare(True, mark="stop")]
    for suit in range(4):
        squares += [CitySquare(monster=suit), CitySquare(monster=suit, mark="selected")]
    for first, second in combinations(squares, 2):
        assert pixels_apart(city_icon(first), city_icon(second)) >= 60, (first, second)

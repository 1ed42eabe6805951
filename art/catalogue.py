"""The whole set: one drawing for each look that a square can have."""

from itertools import product
from typing import get_args

from art.city import city_square
from art.labels import STROKES, label
from art.sea import sea_square
from art.svg import document
from bot.ui.sprites.looks import CORNER, city_look, label_name, sea_look
from bot.ui.squares import CityMark, CitySquare, SeaMark, SeaSquare


def drawings() -> dict[str, str]:
    """Every sprite's SVG, by name."""
    fishes = [None, *product(range(2), range(3))]
    sea = (
        sea_look(SeaSquare(terrain, fish, mark), deep=deep)
        for mark, fish, deep, terrain in product(get_args(SeaMark), fishes, (False, True), ".#+?BGRY")
    )
    city = (
        city_look(CitySquare(building, monster, mark))
        for mark, monster, building in product(get_args(CityMark), (None, *range(4)), (False, True))
    )
    bodies = {look.name: sea_square(look) for look in sea}
    bodies |= {look.name: city_square(look) for look in city}
    bodies |= {label_name(character): label(character) for character in STROKES}
    bodies[CORNER] = ""
    return {name: document(body) for name, body in bodies.items()}

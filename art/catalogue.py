"""The whole set: one drawing for each look that a square can have, then the coordinates and the icons."""

from itertools import product

from art.city import building, city_square, footprint
from art.fish import fish
from art.labels import STROKES, label
from art.monsters import monster
from art.sea import sea_square
from art.svg import INK, centred, document
from art.terrain import plankton_token
from art.tokens import TOKENS, bag, token
from bot.ui.sprites import variants

# With no square around it, a fish can be drawn a little larger.
_ICON_SCALES = (1.05, 1.03, 1.03)


def drawings() -> dict[str, str]:
    """Every emoji's SVG, by name."""
    bodies = {variant.name: sea_square(variant) for variant in variants.sea_sprites()}
    bodies |= {variant.name: city_square(variant) for variant in variants.city_sprites()}
    bodies |= {variants.label_name(character): label(character) for character in STROKES}
    bodies[variants.CORNER] = ""
    for seat, size in product(range(2), range(3)):
        bodies[variants.fish_icon(seat, size)] = centred(fish(seat, size), _ICON_SCALES[size])
    bodies |= {variants.monster_icon(suit): monster(suit) for suit in range(4)}
    bodies |= {variants.plankton_icon(colour): centred(plankton_token(colour), 1.35) for colour in "BGRY"}
    bodies[variants.building_icon()] = building()
    return {name: document(bodies[name]) for name in sorted(bodies)}


def zoom_drawings() -> dict[str, str]:
    """The SVGs that only the Zoom pictures use, by name."""
    bodies = {f"token-{name}": token(name) for name in TOKENS}
    bodies["bag"] = bag()
    bodies["footprint"] = footprint(INK)
    return {name: document(body) for name, body in bodies.items()}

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
from bot.ui.sprites import variants as looks

# With no square around it, a fish can be drawn a little larger.
_ICON_SCALES = (1.05, 1.03, 1.03)


def drawings() -> dict[str, str]:
    """Every emoji's SVG, by name."""
    bodies = {look.name: sea_square(look) for look in looks.sea_looks()}
    bodies |= {look.name: city_square(look) for look in looks.city_looks()}
    bodies |= {looks.label_name(character): label(character) for character in STROKES}
    bodies[looks.CORNER] = ""
    for seat, size in product(range(2), range(3)):
        bodies[looks.fish_icon(seat, size)] = centred(fish(seat, size), _ICON_SCALES[size])
    bodies |= {looks.monster_icon(suit): monster(suit) for suit in range(4)}
    bodies |= {looks.plankton_icon(colour): centred(plankton_token(colour), 1.35) for colour in "BGRY"}
    bodies[looks.building_icon()] = building()
    return {name: document(bodies[name]) for name in sorted(bodies)}


def zoom_drawings() -> dict[str, str]:
    """The SVGs that only the Zoom pictures use, by name."""
    bodies = {f"token-{name}": token(name) for name in TOKENS}
    bodies["bag"] = bag()
    bodies["footprint"] = footprint(INK)
    return {name: document(body) for name, body in bodies.items()}

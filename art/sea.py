"""A square of the sea: water or a mark, then terrain and fish."""

from art import marks
from art.fish import fish
from art.svg import INK, MIDDLE, SIDE, WHITE, box, centred, circle, clipped, line, outlined, placed, shape
from art.terrain import badge, terrain
from bot.ui.sprites.variants import SeaSprite

# The colour of the water, and of the grid around it.
_WATERS = {"shallow": ("#2889cf", "#1e73b4"), "deep": ("#1a4892", "#123673")}
_ROUNDED = {
    "nw": "M0 19A19 19 0 0 1 19 0H44V44H0Z",
    "ne": "M0 0H25A19 19 0 0 1 44 19V44H0Z",
    "sw": "M0 0H44V44H19A19 19 0 0 1 0 25Z",
    "se": "M0 0H44V25A19 19 0 0 1 25 44H0Z",
}
_TEETH = "M2.5 2H15.5L9 12ZM15.5 2H28.5L22 9ZM28.5 2H41.5L35 12Z"
# A marked fish is drawn smaller, or it would cover its own mark.
_MARKED_SCALES = (0.92, 0.86, 0.84)
# They leave the square at the same places on opposite sides, so that they run on across a whole tile.
_STRIPES = "M-11 11L11-11M-11 33L33-11M-11 55L55-11M11 55L55 11M33 55L55 33"


def _water(variant: SeaSprite) -> str:
    colour, grid = _WATERS[variant.water]
    square = box(0, 0, SIDE, SIDE, grid) + box(1, 1, SIDE - 2, SIDE - 2, colour, 2)
    if not variant.corner:
        return square
    return clipped(square, _ROUNDED[variant.corner])


def _swimmer(seat: int, size: int, kind: str, scale: float = 1) -> str:
    if kind == ".":
        return centred(fish(seat, size), scale)
    # The badge goes under the tail, and the fish moves as far out of its way as it can.
    forward = -1 if seat else 1
    across, up = ((3, 4), (3, 4), (0, 1))[size]
    swimmer = placed(fish(seat, size), MIDDLE + across * forward, MIDDLE - up, scale)
    return swimmer + placed(badge(kind), MIDDLE - 11.5 * forward, 33.5, 0.7)


def _jaws(colour: str) -> str:
    teeth = shape(_TEETH, colour)
    return teeth + placed(teeth, SIDE, SIDE, turn=180)


def _rays() -> str:
    ray = line("M0-15V-19.5", WHITE, 3.4)
    return "".join(placed(ray, MIDDLE, MIDDLE, turn=turn) for turn in range(0, 360, 45))


def _stripes() -> str:
    return box(0, 0, SIDE, SIDE, "#5139b3") + line(_STRIPES, "#8a74e8", 7.5) + line("M0 0H44V44H0Z", "#38277f", 1.6)


def _with_fish(variant: SeaSprite, seat: int, size: int) -> str:
    swimmer = _swimmer(seat, size, variant.terrain)
    smaller = _swimmer(seat, size, variant.terrain, _MARKED_SCALES[size])
    match variant.mark:
        case "selected":
            return marks.plate(marks.LIGHT) + smaller
        case "target":
            return marks.plate("#b3122e") + _jaws(WHITE) + smaller
        case "hint":
            over_tail = 34 if seat else 10
            return marks.plate(marks.GOLD) + _jaws(INK) + smaller + marks.corner_star(over_tail)
        case "last":
            return marks.arrived() + smaller
        case "born":
            return marks.plate(INK) + _rays() + swimmer
        case "turned":
            return _stripes() + smaller
    return _water(variant) + swimmer


def _without_fish(variant: SeaSprite) -> str:
    is_open = variant.terrain == "."
    on_water = centred(terrain(variant.terrain, lit=False))
    on_light = terrain(variant.terrain, lit=True)
    match variant.mark:
        case "target":
            disc = outlined(circle(MIDDLE, MIDDLE, 10 if is_open else 17.5), marks.LIGHT)
            return _water(variant) + disc + centred(on_light, 0.95)
        case "hint":
            return marks.plate(INK) + marks.big_star() + placed(on_light, MIDDLE, 24.5, 0.66)
        case "last":
            return _water(variant) + marks.left() + on_water
        case "turned":
            return _stripes() + on_water
    return _water(variant) + on_water


def sea_square(variant: SeaSprite) -> str:
    return _with_fish(variant, *variant.fish) if variant.fish else _without_fish(variant)

"""A thin layer over Pillow that draws sprites, text, boxes and arrows."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw, ImageFont

from bot.ui import sprites

Point = tuple[float, float]

BACKGROUND = "#1e2028"
PANEL = "#30343f"
INK = "#101a30"
WHITE = "#ffffff"
GREY = "#858b98"

# Pillow draws shapes with jagged edges, so they are drawn this many times too large and then reduced.
_OVERSIZE = 3


class Canvas:
    """An opaque picture. Positions are in pixels from its top left corner."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), BACKGROUND)

    def sprite(self, name: str, centre: Point, size: int) -> None:
        self._paste(_sprite(name, size), centre)

    def text(self, text: str, centre: Point, size: int, colour: str = WHITE) -> None:
        # Pillow's own font has no bold face, so an outline thickens it.
        ImageDraw.Draw(self.image).text(centre, text, colour, _font(size), anchor="mm", stroke_width=size // 32)

    def box(self, centre: Point, width: int, height: int, radius: int, colour: str) -> None:
        self._paste(_box(width, height, radius, colour), centre)

    def polygon(self, corners: Sequence[Point], colour: str, outline: int) -> None:
        """Draw a filled shape with a dark outline around it."""
        left = int(min(x for x, _ in corners)) - outline - 1
        top = int(min(y for _, y in corners)) - outline - 1
        width = int(max(x for x, _ in corners)) + outline + 2 - left
        height = int(max(y for _, y in corners)) + outline + 2 - top
        large = Image.new("RGBA", (width * _OVERSIZE, height * _OVERSIZE))
        points = [((x - left) * _OVERSIZE, (y - top) * _OVERSIZE) for x, y in corners]
        pen = ImageDraw.Draw(large)
        pen.line([*points, *points[:2]], INK, 2 * outline * _OVERSIZE, joint="curve")
        pen.polygon(points, colour)
        shape = large.reduce(_OVERSIZE)
        self.image.paste(shape, (left, top), shape)

    def arrow(self, points: Sequence[Point], width: float, colour: str) -> None:
        """Draw an arrow through `points`, from its tail to its tip. It may bend only at right angles."""
        *shaft, tip = points
        length = dist(shaft[-1], tip)
        back = min(2.2 * width, length) / length
        neck = (tip[0] + back * (shaft[-1][0] - tip[0]), tip[1] + back * (shaft[-1][1] - tip[1]))

        def side(sign: int) -> list[Point]:
            *_, barb = shifted([shaft[-1], tip], sign * 1.4 * width)
            *edge, end = shifted(points, sign * width / 2)
            return [*edge, *[(x + neck[0] - tip[0], y + neck[1] - tip[1]) for x, y in (end, barb)]]

        self.polygon([*side(1), tip, *reversed(side(-1))], colour, max(2, round(width / 4)))

    def png(self) -> bytes:
        """Encode the picture in 256 colours, which keeps the file small."""
        png = BytesIO()
        self.image.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG")
        return png.getvalue()

    def _paste(self, image: Image.Image, centre: Point) -> None:
        corner = round(centre[0] - image.width / 2), round(centre[1] - image.height / 2)
        self.image.paste(image, corner, image)


def shifted(points: Sequence[Point], aside: float) -> list[Point]:
    """Move a line to its own right by `aside` pixels. It may bend only at right angles."""
    normals = [((a[1] - b[1]) / dist(a, b), (b[0] - a[0]) / dist(a, b)) for a, b in pairwise(points)]
    moved = []
    for index, (x, y) in enumerate(points):
        meeting = set(normals[max(index - 1, 0) : index + 1])
        moved.append((x + aside * sum(right for right, _ in meeting), y + aside * sum(down for _, down in meeting)))
    return moved


@cache
def _pngs() -> dict[str, bytes]:
    return sprites.images() | sprites.zoom_images()


@cache
def _sprite(name: str, size: int) -> Image.Image:
    return Image.open(BytesIO(_pngs()[name])).convert("RGBA").resize((size, size), Image.Resampling.LANCZOS)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@cache
def _box(width: int, height: int, radius: int, colour: str) -> Image.Image:
    large = Image.new("RGBA", (width * _OVERSIZE, height * _OVERSIZE))
    ImageDraw.Draw(large).rounded_rectangle((0, 0, large.width - 1, large.height - 1), radius * _OVERSIZE, colour)
    return large.reduce(_OVERSIZE)

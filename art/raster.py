"""From markup to small PNGs, with Chromium."""

import shutil
from collections.abc import Mapping
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

_PIXELS = 128
_COLUMNS = 24
_SOLID_COLOURS = 48
_EDGE_COLOURS = 16


def screenshot(html: str, scale: int = 1) -> Image.Image:
    """A picture of some markup, as wide and as tall as its content. What it leaves unpainted is transparent."""
    with sync_playwright() as playwright:
        # With no chromium on the PATH, Playwright falls back on its own.
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=scale)
        page.set_content(f'<!doctype html><body style="margin:0"><main style="width:max-content">{html}</main>')
        return Image.open(BytesIO(page.locator("main").screenshot(omit_background=True))).convert("RGBA")


def rasterise(drawings: Mapping[str, str]) -> dict[str, bytes]:
    """A palette PNG for each SVG."""
    grid = f"display:grid;grid-template-columns:repeat({_COLUMNS},{_PIXELS}px);grid-auto-rows:{_PIXELS}px"
    atlas = screenshot(f'<div style="{grid}">{"".join(drawings.values())}</div>')
    pngs = {}
    for index, name in enumerate(drawings):
        top, left = (_PIXELS * cell for cell in divmod(index, _COLUMNS))
        pngs[name] = _palette_png(atlas.crop((left, top, left + _PIXELS, top + _PIXELS)))
    return pngs


def _palette_png(image: Image.Image) -> bytes:
    # Only the octree keeps transparency, but it shifts flat colours, which would show between neighbouring squares.
    # So it reduces just the pixels that are not opaque, and the two palettes are joined.
    opaque = image.getchannel("A").point(lambda alpha: 255 if alpha == 255 else 0)
    solid = image.convert("RGB").quantize(_SOLID_COLOURS)
    edges = Image.composite(Image.new("RGBA", image.size), image, opaque).quantize(_EDGE_COLOURS)
    solid_palette = solid.getpalette("RGBA") or []
    edge_palette = edges.getpalette("RGBA") or []

    joined = edges.point(lambda index: index + len(solid_palette) // 4)
    joined.paste(solid, mask=opaque)
    joined.putpalette(solid_palette + edge_palette[: 4 * _EDGE_COLOURS], "RGBA")
    png = BytesIO()
    joined.save(png, "PNG", optimize=True)
    return png.getvalue()

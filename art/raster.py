"""From markup to small PNGs, with Chromium."""

import shutil
from collections.abc import Mapping
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

_PIXELS = 96
_COLUMNS = 12
_COLOURS = 64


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
    opaque = image.getchannel("A").getextrema() == (255, 255)
    # Only the octree keeps transparency, but it shifts flat colours, which would show between neighbouring squares.
    reduced = image.convert("RGB").quantize(_COLOURS) if opaque else image.quantize(_COLOURS)
    png = BytesIO()
    reduced.save(png, "PNG", optimize=True)
    return png.getvalue()

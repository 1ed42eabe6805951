"""Rebuild the sprites' PNGs."""

import argparse
from pathlib import Path

from art.catalogue import drawings, zoom_drawings
from art.raster import rasterise, screenshot
from art.sheet import boards_page, contact_page

_SPRITES = Path(__file__).parent.parent / "bot" / "ui" / "sprites"


def _replace(folder: Path, pngs: dict[str, bytes]) -> None:
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.png"):
        if old.stem not in pngs:
            old.unlink()
    for name, png in pngs.items():
        (folder / f"{name}.png").write_bytes(png)
    print(f"{folder.name}: {len(pngs)} sprites, {sum(map(len, pngs.values())) // 1024} KiB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art", description=__doc__)
    parser.add_argument("--contact", type=Path, metavar="PNG", help="also write a contact sheet of every sprite")
    parser.add_argument("--boards", type=Path, metavar="PNG", help="also write sample boards at true size")
    parser.add_argument("--scale", type=int, default=1, help="the device scale of the sample boards (default: 1)")
    arguments = parser.parse_args()

    _replace(_SPRITES / "png", rasterise(drawings()))
    _replace(_SPRITES / "zoom", rasterise(zoom_drawings()))

    if arguments.contact:
        screenshot(contact_page()).save(arguments.contact, optimize=True)
    if arguments.boards:
        screenshot(boards_page(), arguments.scale).save(arguments.boards, optimize=True)


if __name__ == "__main__":
    main()

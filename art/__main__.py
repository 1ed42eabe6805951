"""Rebuild the sprites' PNGs."""

import argparse
from pathlib import Path

from art.catalogue import drawings
from art.raster import rasterise, screenshot
from art.sheet import boards_page, contact_page

_PNGS = Path(__file__).parent.parent / "bot" / "ui" / "sprites" / "png"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art", description=__doc__)
    parser.add_argument("--contact", type=Path, metavar="PNG", help="also write a contact sheet of every sprite")
    parser.add_argument("--boards", type=Path, metavar="PNG", help="also write sample boards at true size")
    parser.add_argument("--scale", type=int, default=1, help="the device scale of the sample boards (default: 1)")
    arguments = parser.parse_args()

    pngs = rasterise(drawings())
    for old in _PNGS.glob("*.png"):
        if old.stem not in pngs:
            old.unlink()
    for name, png in pngs.items():
        (_PNGS / f"{name}.png").write_bytes(png)
    print(f"{len(pngs)} sprites, {sum(map(len, pngs.values())) // 1024} KiB")

    if arguments.contact:
        screenshot(contact_page()).save(arguments.contact, optimize=True)
    if arguments.boards:
        screenshot(boards_page(), arguments.scale).save(arguments.boards, optimize=True)


if __name__ == "__main__":
    main()

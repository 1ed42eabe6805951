"""A whole game as one animated picture."""

from collections.abc import Callable, Sequence
from io import BytesIO

from PIL import Image

from bot.matches.results.replays import Frame

MOST_BYTES = 1_900_000
MOST_FRAMES = 120
_TURN_MS = 700
_LAST_MS = 4000
_COLOURS = 96


def gif(draw: Callable[..., Image.Image], frames: Sequence[Frame]) -> bytes:
    """A very long game skips turns, evenly. A picture that is still too large is made smaller until it fits.

    `draw` is given a frame's view and turns, and whether it is the last.
    """
    count = min(len(frames), MOST_FRAMES)
    kept = [frames[round(index * (len(frames) - 1) / max(1, count - 1))] for index in range(count)]
    images = [draw(view, turns, number == count) for number, (view, turns) in enumerate(kept, 1)]
    while len(encoded := _encode(images)) > MOST_BYTES:
        images = [image.resize((image.width * 3 // 4, image.height * 3 // 4)) for image in images]
    return encoded


def _encode(images: Sequence[Image.Image]) -> bytes:
    """With one palette for all, a frame need hold only what has changed since the one before."""
    samples = images[:: max(1, len(images) // 6)]
    strip = Image.new("RGB", (images[0].width * len(samples), images[0].height))
    for index, sample in enumerate(samples):
        strip.paste(sample, (index * sample.width, 0))
    palette = strip.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = [image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=[_TURN_MS] * len(rest) + [_LAST_MS], loop=0)
    return file.getvalue()

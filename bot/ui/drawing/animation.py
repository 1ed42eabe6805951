"""A whole game as one animated picture."""

from collections.abc import Callable, Sequence
from io import BytesIO

from PIL import Image

from bot.matches.results.replays import Frame

MAX_BYTES = 1_900_000
MAX_FRAMES = 120
_TURN_MS = 700
_LAST_FRAME_MS = 4000
_COLOURS = 96


def gif(draw: Callable[..., Image.Image], frames: Sequence[Frame]) -> bytes:
    """Draw a game as a GIF. A very long game skips turns evenly, and a file that is too large is scaled down.

    `draw` is given a frame's view and turns, and whether it is the last.
    """
    count = min(len(frames), MAX_FRAMES)
    kept = [frames[round(index * (len(frames) - 1) / max(1, count - 1))] for index in range(count)]
    images = [draw(view, turns, number == count) for number, (view, turns) in enumerate(kept, 1)]
    while len(encoded := _encode(images)) > MAX_BYTES:
        images = [image.resize((image.width * 3 // 4, image.height * 3 // 4)) for image in images]
    return encoded


def _encode(images: Sequence[Image.Image]) -> bytes:
    """Encode the frames with one palette for all, so that each need hold only what has changed."""
    samples = images[:: max(1, len(images) // 6)]
    strip = Image.new("RGB", (images[0].width * len(samples), images[0].height))
    for index, sample in enumerate(samples):
        strip.paste(sample, (index * sample.width, 0))
    palette = strip.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = [image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
    durations = [_TURN_MS] * len(rest) + [_LAST_FRAME_MS]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()

"""The six fish, centred on the origin. Orange is round and faces right; pink is pointed and faces left."""

from art.svg import INK, WHITE, circle, clipped, dot, line, outlined, placed, shape

ORANGE, ORANGE_FIN, CREAM = "#ff9c1f", "#fa7512", "#fff3dc"
PINK, PINK_FIN, BLUSH = "#ffa3d7", "#ff74c0", "#ffe9f6"


def _eye(x: float, y: float, radius: float, gaze: float) -> str:
    return dot(x, y, radius, WHITE) + dot(x + gaze, y, radius * 0.6, INK)


def _figure(fins: str, fin_colour: str, body: str, colour: str, markings: str = "") -> str:
    return line(body, INK, 3.2) + outlined(fins, fin_colour) + shape(body, colour) + clipped(markings, body)


def _small_orange() -> str:
    tail = "M-3 0C-6-6-10-6-10-3Q-10-1-8.5 0Q-10 1-10 3C-10 6-6 6-3 0Z"
    return _figure(tail, ORANGE_FIN, circle(3, 0, 6.8), ORANGE) + _eye(5, -1.2, 3, 0.6)


def _medium_orange() -> str:
    fins = "M-6 0C-10-10-16-9-16-5Q-16-2-13.5 0Q-16 2-16 5C-16 9-10 10-6 0ZM-3-7C-4-14 5-14 8-8Z"
    body = "M-8 0C-8-13 15.5-14 15.5 0C15.5 14-8 13-8 0Z"
    stripe = line("M1-12Q-3 0 1 12", CREAM, 4)
    smile = line("M10 4.5Q12.5 5.5 14.5 3.5", INK, 1.4)
    return _figure(fins, ORANGE_FIN, body, ORANGE, stripe) + _eye(8.5, -2.4, 3.8, 0.8) + smile


def _large_orange() -> str:
    fins = (
        "M-11 0C-14-13-20.5-12-20.5-7Q-20.5-2-18 0Q-20.5 2-20.5 7C-20.5 12-14 13-11 0Z"
        "M-8-10C-11-21 4-22 9-14ZM-6 12C-8 20 1 21 4 15Z"
    )
    body = "M-13 0C-13-21 20.5-22 20.5 0C20.5 22-13 21-13 0Z"
    stripes = line("M-5-16Q-10 0-5 16", CREAM, 3.2) + line("M2-18Q-4 0 1 18", CREAM, 3.2)
    jaw = shape("M4 3L23-1V13Q9 15 4 3Z", INK)
    teeth = shape("M7 3L10.5 8L13 1.8L16.5 7L20 .4ZM11 11.5L14 8L16 12Z", WHITE)
    brow = line("M6-11.5L15-8.5", INK, 2.2)
    return _figure(fins, ORANGE_FIN, body, ORANGE, stripes + jaw + teeth) + _eye(10.5, -6, 4.2, 1) + brow


def _small_pink() -> str:
    body = "M-10.5 0L3.5-8.5L3-2.5L5.5 0L3 2.5L3.5 8.5Z"
    return _figure("M3 0L10.5-5.5L9 0L10.5 5.5Z", PINK_FIN, body, PINK) + _eye(-2.6, -0.5, 2.8, -0.5)


def _medium_pink() -> str:
    fins = "M7 0L16.5-8.5L13.5 0L16.5 8.5ZM-3-6L8-13.5L5-2ZM-2 6L7 12L5 2Z"
    body = "M-16.5 0L-1-9L10 0L-1 9Z"
    stripe = line("M4-8L0 0L4 8", BLUSH, 3.2)
    return _figure(fins, PINK_FIN, body, PINK, stripe) + _eye(-6.5, -1.2, 3.6, -0.8)


def _large_pink() -> str:
    fins = "M12 0L20.5-13L18 0L20.5 12ZM-6-11L10-20L8-5ZM-2 11L10 19L8 5Z"
    body = "M-21-2Q-13-12-1-14L15 0L0 14Q-11 14-18 9L-17 3Z"
    stripes = line("M5-12L1 0L5 12", BLUSH, 2.8) + line("M11-10L7.5 0L11 10", BLUSH, 2.8)
    jaw = shape("M-2 2L-22-.5V9.5Q-7 13-2 2Z", INK)
    teeth = shape("M-5 2L-8.5 7.5L-11 1.4L-14.5 7L-18 .6ZM-9.5 10L-11.5 7L-14 10.3Z", WHITE)
    brow = line("M-4-10L-12-7.5", INK, 2.2)
    return _figure(fins, PINK_FIN, body, PINK, stripes + jaw + teeth) + _eye(-8, -5, 3.8, -1) + brow


_SCALES = (1, 0.97, 0.94)
_FISH = ((_small_orange, _medium_orange, _large_orange), (_small_pink, _medium_pink, _large_pink))


def fish(seat: int, size: int) -> str:
    return placed(_FISH[seat][size](), 0, 0, _SCALES[size])

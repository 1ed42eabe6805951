"""The surprise tokens and their bag, which only the Zoom picture shows."""

from art.svg import INK, MIDDLE, WHITE, centred, circle, line, outlined, shape
from art.terrain import badge

_HOOK = "M25 13V27A6.5 6.5 0 0 1 12 27V22L16 25" + circle(25, 10.5, 2.5)
_WHIRL = "M22 22A2.5 2.5 0 0 1 27 22A5.5 5.5 0 0 1 16 22A8.5 8.5 0 0 1 33 22A11.5 11.5 0 0 1 10 22"
_FACES = {
    "birth": ("#2f8f83", centred(badge("+"), 0.9)),
    "fisherman": ("#b3122e", line(_HOOK, WHITE, 3.2)),
    "grow": ("#2c8a2f", shape("M22 8L34 22H26.5V34H17.5V22H10Z", WHITE)),
    "whirlpool": ("#5a42bd", line(_WHIRL, WHITE, 2.8)),
}
TOKENS = tuple(_FACES)


def token(name: str) -> str:
    colour, face = _FACES[name]
    return outlined(circle(MIDDLE, MIDDLE, 19.5), colour, 1.6, WHITE) + face


def bag() -> str:
    sack = outlined("M16 13L12 4Q22 7 32 4L28 13Q41 24 38 35Q37 41 22 41Q7 41 6 35Q3 24 16 13Z", "#c9a36b")
    question = line("M17.5 24C17.5 18.5 26.5 18.5 26.5 24C26.5 27 22 27 22 30.5M22 36V36.1", INK, 3.2)
    return sack + line("M15 13H29", INK, 2.6) + question

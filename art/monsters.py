"""The four monsters, each filling a square."""

from art.svg import INK, WHITE, box, circle, dot, line, outlined, shape


def _rex() -> str:
    spikes = outlined("M9 30L2 26L8 21L3 14L10 13L8 5L16 7L18 2L23 7Z", "#ffd23e")
    head = outlined("M6 42L9 17Q10 5 22 5Q28 5 30 10H36Q42 10 42 17V22L23 24L38 31Q38 37 31 37H26L27 42Z", "#5fd44a")
    mouth = shape("M19 23L41 21.5L37 31Q24 33 19 23Z", INK)
    teeth = shape("M24 22.5L27 28L30 22L33 27.5L36 21.5L38.5 26L41 21Z", WHITE)
    eye = dot(21, 14, 4.4, WHITE) + dot(22.3, 14.3, 2.5, INK) + line("M16.5 8.8L26 11.5", INK, 2.2)
    return spikes + head + mouth + teeth + eye + dot(37, 15, 1.4, INK)


def _gorilla() -> str:
    fur, skin = "#c47434", "#ffd9a8"
    shoulders = outlined("M2 42Q2 27 14 27H30Q42 27 42 42Z", "#8d4a20")
    ears = outlined(circle(6.5, 20, 4) + circle(37.5, 20, 4), skin)
    head = outlined("M22 2Q34 5 36 18Q39 40 22 40Q5 40 8 18Q10 5 22 2Z", fur)
    face = shape("M22 15Q32 8 33 18Q33 22 31 24Q38 38 22 38Q6 38 13 24Q11 22 11 18Q12 8 22 15Z", skin)
    eyes = dot(16.5, 19.5, 2.4, INK) + dot(27.5, 19.5, 2.4, INK) + line("M12 14.5L22 17.5L32 14.5", INK, 2.4)
    nose = dot(20, 25, 1.3, INK) + dot(24, 25, 1.3, INK)
    mouth = box(14.5, 28.5, 15, 7, INK, 3.5) + shape("M16.5 29H27.5L26 34L24 31H20L18 34Z", WHITE)
    return shoulders + ears + head + face + eyes + nose + mouth


def _octopus() -> str:
    colour = "#ff7ab4"
    arms = "M14 25Q11 34 6 32Q3 30 5 26M30 25Q33 34 38 32Q41 30 39 26M19 27Q19 40 12 39.5M25 27Q25 40 32 39.5"
    head = "M22 2.5C38 2.5 38 19 32 28H12C6 19 6 2.5 22 2.5Z"
    body = line(arms, INK, 8.6) + outlined(head, colour) + line(arms, colour, 5.4)
    eyes = "".join(dot(x, 19, 4.6, WHITE) + dot(x + gaze, 19.6, 2.5, INK) for x, gaze in ((16, 0.8), (28, -0.8)))
    return body + eyes + line("M12 13L19.5 16M32 13L24.5 16", INK, 2.2) + line("M15 8.5Q18 6 22 6", "#ffd3e7", 2)


def _mech() -> str:
    steel, trim = "#dff2fb", "#37b3ee"
    aerial = line("M22 11V5", INK, 5) + line("M22 11V5", steel, 2) + outlined(circle(22, 4.5, 2.8), "#ff4b3e")
    frame = outlined("M2.5 17H41.5V28H2.5ZM7 42L10 36H34L37 42Z", trim)
    head = outlined("M11 11H33L36 14V32L33 35H11L8 32V14Z", steel)
    visor = (
        box(11, 15, 22, 10, INK, 3) + box(13.5, 17.5, 6.5, 5, "#ff5b45", 1.5) + box(24, 17.5, 6.5, 5, "#ff5b45", 1.5)
    )
    return aerial + frame + head + visor + line("M16 29V32M22 29V32M28 29V32", INK, 2.4)


_MONSTERS = (_rex, _gorilla, _octopus, _mech)


def monster(suit: int) -> str:
    return _MONSTERS[suit]()

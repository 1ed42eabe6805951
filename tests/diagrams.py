"""Positions written the way they look."""

from rules_engine import parse

PLAIN = "B0,G0,R0,Y0"
"""
6  . ? . . # .
5  + # B + G #
4  . # . . ? .
3  . R . . # .
2  # + # + Y ?
1  . ? . . # .
   a b c d e f
"""


def sea(diagram, tiles=PLAIN, **fields):
    """Orange fish are `S M L` and pink ones `s m l`. Any other sign must be the terrain that `tiles` put there."""
    rows = [line.split() for line in diagram.strip().splitlines()]
    signs = {f"{'abcdef'[x]}{6 - y}": sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    orange, pink = (
        ",".join(sign.upper() + square for square, sign in sorted(signs.items()) if sign in sizes) or "-"
        for sizes in ("SML", "sml")
    )
    state = lbf(orange, pink, tiles, **fields)
    for terrain, (square, sign) in zip(state.sea.terrain, sorted(signs.items()), strict=True):
        assert sign in "SMLsml" + terrain, f"{square} is {terrain}"
    return state


def lbf_text(orange="Sa1", pink="Sf6", tiles=PLAIN, **fields):
    rest = {"turn": "orange", "steps": 2, "wait": "step", "eaten": "-,-", "plankton": "BGRY,BGRY", "bag": "BBFFGGWW"}
    return _text("lbf", {"tiles": tiles, "orange": orange, "pink": pink, **rest, "quiet": 0, "floor": 0} | fields)


def monster_text(hands="2r,8g/3o,8r", **fields):
    seats = hands.count("/") + 1
    nothing = {"played": "/".join("-" * seats), "smashed": "/".join("0" * seats)}
    city = {"monsters": "a9,i9,i1,a1", "buildings": "a5,b3,b7,c2,c8,d5,e1,e4,e6,e9,f5,g2,g8,h3,h7,i5"}
    return _text("monster", {"hands": hands, **nothing, **city, "turn": 0, "wait": "ask"} | fields)


def lbf(*args, **fields):
    return parse(lbf_text(*args, **fields))


def monster(*args, **fields):
    return parse(monster_text(*args, **fields))


def _text(game, fields):
    return " ".join([game, *(f"{name}={value}" for name, value in fields.items())])

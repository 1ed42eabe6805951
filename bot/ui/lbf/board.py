"""The sea and the players, in each style."""

from collections.abc import Mapping
from typing import cast

from bot.matches.scene import Scene
from bot.ui import grid, sprites
from bot.ui.look import Look
from bot.ui.screen import lines
from bot.ui.squares import SeaMark, SeaSquare
from rules_engine.bits import members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.position import CATCH_TO_WIN, QUIET_LIMIT, SIDES, SIZES
from rules_engine.little_big_fish.sea import BIRTH, OPEN, PLANKTON, SURPRISE, WRECK
from rules_engine.little_big_fish.squares import NAMES, ROWS

FISH = ("🐠", "🐡", "🦈"), ("🦐", "🦀", "🦑")
"""Unicode has no fish in three sizes, so orange plays fish and pink plays seafood."""
TERRAIN = {OPEN: "🟦", WRECK: "⚓", BIRTH: "🥚", SURPRISE: "❓", "B": "🔵", "G": "❇️", "R": "🔺", "Y": "🔶"}
TERRAIN_KEYS = {WRECK: "wreck", BIRTH: "birth", SURPRISE: "surprise"} | {colour: colour for colour in PLANKTON}
TARGET, PREY = "🎯", "🍴"
QUIET_WARNING = 10
_BARE = {kind: SeaSquare(kind) for kind in TERRAIN}

Marks = Mapping[int, SeaMark]


def state_of(scene: Scene) -> State:
    return cast(State, scene.view)


def _unicode(square: SeaSquare) -> str:
    if square.mark == "target":
        return PREY if square.fish else TARGET
    return FISH[square.fish[0]][square.fish[1]] if square.fish else TERRAIN[square.terrain]


def _text(square: SeaSquare) -> str:
    sign = square.terrain
    if square.fish:
        sign = SIZES[square.fish[1]].lower() if square.fish[0] else SIZES[square.fish[1]]
    return sign + {"target": "*", "selected": "<"}.get(square.mark, " ")


def icon(square: SeaSquare, look: Look) -> str:
    """One square on its own, in a sentence."""
    if look.style == "sprites":
        return look.emoji[sprites.sea_icon(square)]
    return _unicode(square) if look.style == "unicode" else f"`{_text(square).strip()}`"


def button_icon(square: SeaSquare, look: Look) -> str | None:
    return None if look.style == "text" else icon(square, look)


def sea(state: State, marks: Marks, look: Look) -> str:
    terrain = state.sea.terrain
    squares = [_BARE[kind] for kind in terrain]
    for each in (*members(state.orange | state.pink), *marks):
        squares[each] = SeaSquare(terrain[each], state.fish(each), marks.get(each, ""))
    rows = [[squares[each] for each in row] for row in ROWS]
    if look.style == "sprites":
        return grid.of_sprites(sprites.sea_grid(rows), look)
    if look.style == "unicode":
        return grid.of_unicode([[_unicode(square) for square in row] for row in rows], tile=3)
    return lines(grid.of_text([[_text(square) for square in row] for row in rows], tile=3), *_in_words(state, look))


def _in_words(state: State, look: Look) -> list[str]:
    words, told = look.words, []
    for seat, side in enumerate(SIDES):
        fish = [f"{words(f'lbf.size.{state.size(each)}')} {NAMES[each]}" for each in members(state.school(seat))]
        told.append(words("board.list", what=words(f"lbf.side.{side}"), where=", ".join(fish) or words("board.none")))
    for kind, key in TERRAIN_KEYS.items():
        squares = ", ".join(NAMES[each] for each in range(36) if state.sea.terrain[each] == kind)
        told.append(words("board.list", what=words(f"lbf.terrain.{key}"), where=squares))
    return [*told[:2], "-# " + " ".join(told[2:])]


def _icons(squares: list[SeaSquare], look: Look) -> str:
    return "".join([icon(square, look) for square in squares]).replace("``", " ")


def legend(look: Look) -> str:
    """The table's one line. Sprites show their sizes for themselves, so theirs leaves the pieces out."""
    pieces = [] if look.style == "sprites" else _legend_of_pieces(look)
    return "-# " + "  ".join([*pieces, _legend_of_terrain(look)])


def whole_legend(look: Look) -> str:
    """For the rule pages: a line for each part, so that a phone splits none."""
    return lines(*[f"-# {part}" for part in (*_legend_of_pieces(look), _legend_of_terrain(look))])


def _legend_of_pieces(look: Look) -> list[str]:
    sides = {side: _icons([SeaSquare(OPEN, (seat, n)) for n in range(3)], look) for seat, side in enumerate(SIDES)}
    plankton = _icons([_BARE[colour] for colour in PLANKTON], look)
    return [look.words("lbf.legend_fish", **sides), look.words("lbf.legend_plankton", plankton=plankton)]


def _legend_of_terrain(look: Look) -> str:
    return look.words("lbf.legend", **{TERRAIN_KEYS[k]: icon(_BARE[k], look) for k in (WRECK, BIRTH, SURPRISE)})


def header(scene: Scene, look: Look) -> str:
    state, words, told = state_of(scene), look.words, []
    for seat, side in enumerate(SIDES):
        if look.style == "text":
            picture = words(f"lbf.side.{side}")
        else:
            picture = icon(SeaSquare(OPEN, (seat, 1 if look.style == "sprites" else 0)), look)
        plankton = _icons([_BARE[colour] for colour in state.plankton[seat]], look) or words("board.none")
        standing = {"count": state.school(seat).bit_count(), "ate": len(state.eaten[seat]), "goal": CATCH_TO_WIN}
        told.append(
            words("lbf.player", picture=picture, name=look.heading(scene.match, seat), plankton=plankton, **standing)
        )
    if scene.match.playing and QUIET_LIMIT - state.quiet <= QUIET_WARNING:
        told.append(words("lbf.quiet", count=QUIET_LIMIT - state.quiet))
    return lines(*told)

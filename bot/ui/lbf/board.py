"""The sea, in each style."""

from collections.abc import Iterable, Mapping
from typing import cast

from bot.matches.model.scene import Scene
from bot.ui import grid, sprites
from bot.ui.options import SHORT_NAME, BoardStyle, Look
from bot.ui.screen import lines
from bot.ui.sprites import variants as looks
from bot.ui.squares import SeaMark, SeaSquare
from rules_engine.bits import members
from rules_engine.little_big_fish import State
from rules_engine.little_big_fish.position import CATCH_TO_WIN, MEDIUM, SIDES, SIZES, SMALL
from rules_engine.little_big_fish.sea import BIRTH, OPEN, PLANKTON, SURPRISE, WRECK
from rules_engine.little_big_fish.squares import NAMES, ROWS

FISH = ("🐠", "🐡", "🦈"), ("🦐", "🦀", "🦑")
"""Unicode has no fish in three sizes, so orange plays fish and pink plays seafood."""
NEWBORN = "🐟", "🦞"
TERRAIN = {OPEN: "🟦", WRECK: "⚓", BIRTH: "🥚", SURPRISE: "❓", "B": "🔵", "G": "❇️", "R": "🔺", "Y": "🔶"}
TERRAIN_KEYS = {WRECK: "wreck", BIRTH: "birth", SURPRISE: "surprise"} | {colour: colour for colour in PLANKTON}
TARGET = "🎯"
PREY = "🍴"
QUIET_WARNING = 10
"""The table counts down to a draw from this many turns."""

_TILE = 3
_BARE = {kind: SeaSquare(kind) for kind in TERRAIN}
_UNICODE_SIGNS = {"selected": "🔆", "target": TARGET, "prey": PREY, "hint": "⭐", "left": "💨", "turned": "🌀"}
_TEXT_SIGNS = {
    "selected": "<",
    "target": "*",
    "prey": "x",
    "hint": "!",
    "left": "'",
    "arrived": '"',
    "born": "^",
    "turned": "~",
}

Marks = Mapping[int, SeaMark]


def state_of(scene: Scene) -> State:
    return cast(State, scene.view)


def _meaning(square: SeaSquare) -> str:
    """What a square's mark says, given what is on it."""
    if square.mark == "target" and square.fish:
        return "prey"
    if square.mark == "last":
        return "arrived" if square.fish else "left"
    return square.mark


def _unicode_sign(square: SeaSquare) -> str | None:
    """A mark takes the place of the whole square, so those of the last turn give way to fish and terrain."""
    meaning = _meaning(square)
    if meaning == "born" and square.fish:
        return NEWBORN[square.fish[0]]
    if meaning in ("left", "turned") and (square.fish or square.terrain != OPEN):
        return None
    return _UNICODE_SIGNS.get(meaning)


def _unicode(square: SeaSquare) -> str:
    if sign := _unicode_sign(square):
        return sign
    if square.fish:
        seat, size = square.fish
        return FISH[seat][size]
    return TERRAIN[square.terrain]


def _text(square: SeaSquare) -> str:
    sign = square.terrain
    if square.fish:
        seat, size = square.fish
        sign = SIZES[size].lower() if seat else SIZES[size]
    return sign + _TEXT_SIGNS.get(_meaning(square), " ")


def icon(square: SeaSquare, look: Look) -> str:
    """One fish or one square on its own, in a sentence."""
    if look.style == BoardStyle.TEXT:
        return f"`{_text(square).strip()}`"
    if look.style == BoardStyle.UNICODE:
        return _unicode(square)
    if square.fish and not square.mark:
        return look.emoji[looks.fish_icon(*square.fish)]
    if square.terrain in PLANKTON and not square.mark:
        return look.emoji[looks.plankton_icon(square.terrain)]
    return look.emoji[sprites.sea_icon(square)]


def button_icon(square: SeaSquare, look: Look) -> str | None:
    return None if look.style == BoardStyle.TEXT else icon(square, look)


def icons(squares: Iterable[SeaSquare], look: Look) -> str:
    return "".join([icon(square, look) for square in squares]).replace("``", " ")


def _square(state: State, square: int, marks: Marks) -> SeaSquare:
    return SeaSquare(state.sea.terrain[square], state.fish(square), marks.get(square, ""))


def sea(state: State, marks: Marks, look: Look) -> str:
    squares = [_BARE[kind] for kind in state.sea.terrain]
    for each in (*members(state.orange | state.pink), *marks):
        squares[each] = _square(state, each, marks)
    rows = [[squares[each] for each in row] for row in ROWS]
    if look.style == BoardStyle.SPRITES:
        return grid.of_sprites(sprites.sea_grid(rows), look)
    if look.style == BoardStyle.UNICODE:
        return grid.of_unicode([[_unicode(square) for square in row] for row in rows], _TILE)
    drawn = grid.of_text([[_text(square) for square in row] for row in rows], _TILE)
    return lines(drawn, "-# " + " ".join([*in_words(state, look), *_marks_in_words(state, marks, look)]))


def _marks_in_words(state: State, marks: Marks, look: Look) -> list[str]:
    """A sentence on each kind of mark that has to do with the choice in hand. The news tells of the last turn."""
    marked: dict[str, list[str]] = {"selected": [], "target": [], "prey": [], "hint": []}
    for each in sorted(marks):
        meaning = _meaning(_square(state, each, marks))
        if meaning in marked:
            marked[meaning].append(NAMES[each])
    return [
        look.words("board.list", what=look.words(f"lbf.mark.{meaning}").capitalize(), where=", ".join(squares))
        for meaning, squares in marked.items()
        if squares
    ]


def in_words(state: State, look: Look) -> list[str]:
    """For those who cannot see the board: a sentence on each side's fish, then one on each kind of terrain."""
    words = look.words
    told = []
    for seat, side in enumerate(SIDES):
        fish = [f"{words(f'lbf.size.{state.size(each)}')} {NAMES[each]}" for each in members(state.school(seat))]
        told.append(words("board.list", what=words(f"lbf.side.{side}"), where=", ".join(fish) or words("board.none")))
    for kind, key in TERRAIN_KEYS.items():
        squares = [name for name, terrain in zip(NAMES, state.sea.terrain, strict=True) if terrain == kind]
        told.append(words("board.list", what=words(f"lbf.terrain.{key}"), where=", ".join(squares)))
    return told


def holdings_in_words(state: State, seat: int, look: Look) -> str:
    """A side's catch and unspent plankton."""
    words = look.words
    plankton = ", ".join(words(f"lbf.colour.{colour}") for colour in state.plankton[seat]) or words("board.none")
    return words("lbf.holdings", ate=len(state.eaten[seat]), goal=CATCH_TO_WIN, plankton=plankton)


def position_in_words(state: State, look: Look) -> str:
    """For a picture's alt text."""
    sides = [
        look.words("board.list", what=look.words(f"lbf.side.{side}"), where=holdings_in_words(state, seat, look))
        for seat, side in enumerate(SIDES)
    ]
    return " ".join([*in_words(state, look), *sides])


def key(state: State, marks: Marks, look: Look) -> list[tuple[str, str]]:
    """Each mark that is on the board, with its meaning. Sprites need none: their marks speak for themselves."""
    if look.style == BoardStyle.SPRITES:
        return []
    entries = {}
    for each in marks:
        square = _square(state, each, marks)
        meaning = _meaning(square)
        sign = _unicode_sign(square) if look.style == BoardStyle.UNICODE else f"`{_TEXT_SIGNS[meaning]}`"
        if sign:
            entries[sign] = look.words(f"lbf.mark.{meaning}")
    return [*entries.items(), *(_covered(state, marks, look) if look.style == BoardStyle.UNICODE else [])]


def _covered(state: State, marks: Marks, look: Look) -> list[tuple[str, str]]:
    """The fish and terrain that a mark or a fish covers, and where. In Unicode a square has room for one sign."""
    covered: dict[str, list[str]] = {}
    for each in sorted({*members(state.orange | state.pink), *marks}):
        square = _square(state, each, marks)
        fish = FISH[square.fish[0]][square.fish[1]] if square.fish and square.mark != "born" else None
        for sign in (fish, TERRAIN[square.terrain]):
            if sign and sign not in (_unicode(square), TERRAIN[OPEN]):
                covered.setdefault(sign, []).append(NAMES[each])
    return [(sign, look.words("lbf.mark.covered", squares=", ".join(names))) for sign, names in covered.items()]


def legend(look: Look) -> str:
    """The pieces and the terrain."""
    schools = " ".join(_school(seat, look) for seat in range(len(SIDES)))
    return grid.key_line([(schools, look.words("lbf.piece.sizes")), *_terrain_legend(look)])


def pieces(scene: Scene, look: Look) -> str:
    """See `Face.pieces`."""
    mine = scene.seat or 0
    yours = (_school(mine, look), look.words("lbf.piece.yours"))
    theirs = (_school(1 - mine, look), look.words("lbf.piece.theirs"))
    return grid.key_line([yours, theirs, *_terrain_legend(look)])


def _school(seat: int, look: Look) -> str:
    """A side's three sizes."""
    return icons([SeaSquare(OPEN, (seat, size)) for size in range(len(SIZES))], look)


def _terrain_legend(look: Look) -> list[tuple[str, str]]:
    signs = {"plankton": PLANKTON, "birth": BIRTH, "surprise": SURPRISE, "wreck": WRECK}
    return [
        (icons([_BARE[kind] for kind in kinds], look), look.words(f"lbf.piece.{name}")) for name, kinds in signs.items()
    ]


def player_line(scene: Scene, look: Look, seat: int) -> str:
    """A player's side, name, catch and unspent plankton. A computer's level gives way if the line is too long."""
    state = state_of(scene)
    if look.style == BoardStyle.TEXT:
        side = look.words(f"lbf.side.{SIDES[seat]}")
        return f"{side} {look.heading(scene.match, seat, SHORT_NAME)} {holdings_in_words(state, seat, look)}"
    picture = icon(SeaSquare(OPEN, (seat, MEDIUM if look.style == BoardStyle.SPRITES else SMALL)), look)
    plankton = icons([_BARE[colour] for colour in state.plankton[seat]], look)
    catch = len(state.eaten[seat])

    def line(name: str) -> str:
        return look.words("lbf.player", picture=picture, name=name, ate=catch, goal=CATCH_TO_WIN, plankton=plankton)

    with_level = line(look.heading(scene.match, seat, SHORT_NAME))
    return grid.one_line(with_level, line(f"**{look.name(scene.match, seat, SHORT_NAME)}**")).strip()


def standing(scene: Scene, look: Look, seat: int) -> str:
    """See `Face.standing`."""
    side = look.words(f"lbf.side.{SIDES[seat]}")
    name = look.heading(scene.match, seat, SHORT_NAME)
    return look.words("lbf.standing", side=side, name=name, ate=len(state_of(scene).eaten[seat]), goal=CATCH_TO_WIN)

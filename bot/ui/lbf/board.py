"""The sea, in each style."""

from collections.abc import Iterable, Mapping
from typing import cast

from bot.matches.model.scene import Scene
from bot.ui import grid, sprites
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.screen import lines
from bot.ui.sprites import variants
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

_TILE = 3
_BARE = {kind: SeaSquare(kind) for kind in TERRAIN}
_UNICODE_SIGNS = {"selected": "🔆", "target": "🎯", "prey": "🍴", "hint": "⭐", "left": "💨", "turned": "🌀"}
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


def icon(square: SeaSquare, options: RenderOptions) -> str:
    """One fish or one square on its own, in a sentence."""
    if options.style == BoardStyle.TEXT:
        return f"`{_text(square).strip()}`"
    if options.style == BoardStyle.UNICODE:
        return _unicode(square)
    if square.fish and not square.mark:
        return options.emoji[variants.fish_icon(*square.fish)]
    if square.terrain in PLANKTON and not square.mark:
        return options.emoji[variants.plankton_icon(square.terrain)]
    return options.emoji[sprites.sea_icon(square)]


def icons(squares: Iterable[SeaSquare], options: RenderOptions) -> str:
    return "".join([icon(square, options) for square in squares]).replace("``", " ")


def _square(state: State, square: int, marks: Marks) -> SeaSquare:
    return SeaSquare(state.sea.terrain[square], state.fish(square), marks.get(square, ""))


def sea(state: State, marks: Marks, options: RenderOptions) -> str:
    squares = [_BARE[kind] for kind in state.sea.terrain]
    for each in (*members(state.orange | state.pink), *marks):
        squares[each] = _square(state, each, marks)
    rows = [[squares[each] for each in row] for row in ROWS]
    if options.style == BoardStyle.SPRITES:
        return grid.of_sprites(sprites.sea_grid(rows), options)
    if options.style == BoardStyle.UNICODE:
        return grid.of_unicode([[_unicode(square) for square in row] for row in rows], _TILE)
    drawn = grid.of_text([[_text(square) for square in row] for row in rows], _TILE)
    return lines(drawn, "-# " + " ".join([*in_words(state, options), *_marks_in_words(state, marks, options)]))


def _marks_in_words(state: State, marks: Marks, options: RenderOptions) -> list[str]:
    """A sentence on each kind of mark that has to do with the choice in hand. The news tells of the last turn."""
    marked: dict[str, list[str]] = {"selected": [], "target": [], "prey": [], "hint": []}
    for each in sorted(marks):
        meaning = _meaning(_square(state, each, marks))
        if meaning in marked:
            marked[meaning].append(NAMES[each])
    return [
        options.words("board.list", what=options.words(f"lbf.mark.{meaning}").capitalize(), where=", ".join(squares))
        for meaning, squares in marked.items()
        if squares
    ]


def in_words(state: State, options: RenderOptions) -> list[str]:
    """For those who cannot see the board: a sentence on each side's fish, then one on each kind of terrain."""
    words = options.words
    told = []
    for seat, side in enumerate(SIDES):
        fish = [f"{words(f'lbf.size.{state.size(each)}')} {NAMES[each]}" for each in members(state.school(seat))]
        told.append(options.labelled_list(f"lbf.side.{side}", fish))
    for kind, key in TERRAIN_KEYS.items():
        squares = [name for name, terrain in zip(NAMES, state.sea.terrain, strict=True) if terrain == kind]
        told.append(options.labelled_list(f"lbf.terrain.{key}", squares))
    return told


def holdings_in_words(state: State, seat: int, options: RenderOptions) -> str:
    """A side's catch and unspent plankton."""
    words = options.words
    plankton = ", ".join(words(f"lbf.colour.{colour}") for colour in state.plankton[seat]) or words("board.none")
    return words("lbf.holdings", ate=len(state.eaten[seat]), goal=CATCH_TO_WIN, plankton=plankton)


def position_in_words(state: State, options: RenderOptions) -> str:
    """For a picture's alt text."""
    sentences = in_words(state, options)
    for seat, side in enumerate(SIDES):
        sentences.append(options.labelled_list(f"lbf.side.{side}", [holdings_in_words(state, seat, options)]))
    return " ".join(sentences)


def key(state: State, marks: Marks, options: RenderOptions) -> list[tuple[str, str]]:
    """Each mark that is on the board, with its meaning. Sprites need none: their marks speak for themselves."""
    if options.style == BoardStyle.SPRITES:
        return []
    entries = {}
    for each in marks:
        square = _square(state, each, marks)
        meaning = _meaning(square)
        sign = _unicode_sign(square) if options.style == BoardStyle.UNICODE else f"`{_TEXT_SIGNS[meaning]}`"
        if sign:
            entries[sign] = options.words(f"lbf.mark.{meaning}")
    return [*entries.items(), *(_covered(state, marks, options) if options.style == BoardStyle.UNICODE else [])]


def _covered(state: State, marks: Marks, options: RenderOptions) -> list[tuple[str, str]]:
    """The fish and terrain that a mark or a fish covers, and where. In Unicode a square has room for one sign."""
    covered: dict[str, list[str]] = {}
    for each in sorted({*members(state.orange | state.pink), *marks}):
        square = _square(state, each, marks)
        fish = FISH[square.fish[0]][square.fish[1]] if square.fish and square.mark != "born" else None
        for sign in (fish, TERRAIN[square.terrain]):
            if sign and sign not in (_unicode(square), TERRAIN[OPEN]):
                covered.setdefault(sign, []).append(NAMES[each])
    return [(sign, options.words("lbf.mark.covered", squares=", ".join(names))) for sign, names in covered.items()]


def legend(options: RenderOptions) -> str:
    """The pieces and the terrain."""
    schools = " ".join(_school(seat, options) for seat in range(len(SIDES)))
    return grid.key_line([(schools, options.words("lbf.piece.sizes")), *_terrain_legend(options)])


def pieces(scene: Scene, options: RenderOptions) -> str:
    """See `GameUI.pieces`."""
    mine = scene.seat or 0
    yours = (_school(mine, options), options.words("lbf.piece.yours"))
    theirs = (_school(1 - mine, options), options.words("lbf.piece.theirs"))
    return grid.key_line([yours, theirs, *_terrain_legend(options)])


def _school(seat: int, options: RenderOptions) -> str:
    """A side's three sizes."""
    return icons([SeaSquare(OPEN, (seat, size)) for size in range(len(SIZES))], options)


def _terrain_legend(options: RenderOptions) -> list[tuple[str, str]]:
    signs = {"plankton": PLANKTON, "birth": BIRTH, "surprise": SURPRISE, "wreck": WRECK}
    return [
        (icons([_BARE[kind] for kind in kinds], options), options.words(f"lbf.piece.{name}"))
        for name, kinds in signs.items()
    ]


def player_line(scene: Scene, options: RenderOptions, seat: int) -> str:
    """A player's side, name, catch and unspent plankton. A computer's level gives way if the line is too long."""
    state = state_of(scene)
    if options.style == BoardStyle.TEXT:
        side = options.words(f"lbf.side.{SIDES[seat]}")
        return f"{side} {options.heading(scene.match, seat, SHORT_NAME)} {holdings_in_words(state, seat, options)}"
    picture = icon(SeaSquare(OPEN, (seat, MEDIUM if options.style == BoardStyle.SPRITES else SMALL)), options)
    plankton = icons([_BARE[colour] for colour in state.plankton[seat]], options)
    catch = len(state.eaten[seat])

    def line(name: str) -> str:
        return options.words("lbf.player", picture=picture, name=name, ate=catch, goal=CATCH_TO_WIN, plankton=plankton)

    with_level = line(options.heading(scene.match, seat, SHORT_NAME))
    return grid.one_line(with_level, line(f"**{options.name(scene.match, seat, SHORT_NAME)}**")).strip()


def standing(scene: Scene, options: RenderOptions, seat: int) -> str:
    """See `GameUI.standing`."""
    side = options.words(f"lbf.side.{SIDES[seat]}")
    name = options.heading(scene.match, seat, SHORT_NAME)
    return options.words("lbf.standing", side=side, name=name, ate=len(state_of(scene).eaten[seat]), goal=CATCH_TO_WIN)

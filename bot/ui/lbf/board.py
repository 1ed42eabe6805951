"""The board of Little Big Fish in each style, with its legends and the players' lines."""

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
_EMPTY_SQUARES = {kind: SeaSquare(kind) for kind in TERRAIN}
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
    """Return what a square's mark means, given what is on the square."""
    if square.mark == "target" and square.fish:
        return "prey"
    if square.mark == "last":
        return "arrived" if square.fish else "left"
    return square.mark


def _unicode_mark(square: SeaSquare) -> str | None:
    """Return the emoji for a square's mark. It fills the square, so the last turn's give way to fish and terrain."""
    meaning = _meaning(square)
    if meaning == "born" and square.fish:
        return NEWBORN[square.fish[0]]
    if meaning in ("left", "turned") and (square.fish or square.terrain != OPEN):
        return None
    return _UNICODE_SIGNS.get(meaning)


def _unicode(square: SeaSquare) -> str:
    if sign := _unicode_mark(square):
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
    """Write one fish or one square on its own, for a sentence or a button."""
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


def draw_sea(state: State, marks: Marks, options: RenderOptions) -> str:
    squares = [_EMPTY_SQUARES[kind] for kind in state.sea.terrain]
    for each in (*members(state.orange | state.pink), *marks):
        squares[each] = _square(state, each, marks)
    rows = [[squares[each] for each in row] for row in ROWS]
    if options.style == BoardStyle.SPRITES:
        return grid.sprite_board(sprites.sea_grid(rows), options)
    if options.style == BoardStyle.UNICODE:
        return grid.unicode_board([[_unicode(square) for square in row] for row in rows], options, _TILE)
    drawn = grid.text_board([[_text(square) for square in row] for row in rows], _TILE)
    return lines(drawn, "-# " + " ".join([*_board_in_words(state, options), *_marks_in_words(state, marks, options)]))


def _marks_in_words(state: State, marks: Marks, options: RenderOptions) -> list[str]:
    """Return a sentence on each kind of mark of the current choice. `news.py` describes the last turn."""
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


def _board_in_words(state: State, options: RenderOptions) -> list[str]:
    """Describe the board for those who cannot see it: a sentence on each side's fish and on each kind of terrain."""
    words = options.words
    sentences = []
    for seat, side in enumerate(SIDES):
        fish = [f"{words(f'lbf.size.{state.size(each)}')} {NAMES[each]}" for each in members(state.school(seat))]
        sentences.append(options.labelled_list(f"lbf.side.{side}", fish))
    for kind, key in TERRAIN_KEYS.items():
        squares = [name for name, terrain in zip(NAMES, state.sea.terrain, strict=True) if terrain == kind]
        sentences.append(options.labelled_list(f"lbf.terrain.{key}", squares))
    return sentences


def _catch_and_plankton_in_words(state: State, seat: int, options: RenderOptions) -> str:
    words = options.words
    plankton = ", ".join(words(f"lbf.colour.{colour}") for colour in state.plankton[seat]) or words("board.none")
    return words("lbf.holdings", ate=len(state.eaten[seat]), goal=CATCH_TO_WIN, plankton=plankton)


def position_in_words(state: State, options: RenderOptions) -> str:
    """Describe the whole position, for a picture's alt text."""
    sentences = _board_in_words(state, options)
    for seat, side in enumerate(SIDES):
        holdings = _catch_and_plankton_in_words(state, seat, options)
        sentences.append(options.labelled_list(f"lbf.side.{side}", [holdings]))
    return " ".join(sentences)


def mark_meanings(state: State, marks: Marks, options: RenderOptions) -> list[tuple[str, str]]:
    """Return each mark on the board with its meaning. Sprites need no legend, so that style has none."""
    if options.style == BoardStyle.SPRITES:
        return []
    entries = {}
    for each in marks:
        square = _square(state, each, marks)
        meaning = _meaning(square)
        sign = _unicode_mark(square) if options.style == BoardStyle.UNICODE else f"`{_TEXT_SIGNS[meaning]}`"
        if sign:
            entries[sign] = options.words(f"lbf.mark.{meaning}")
    return [*entries.items(), *(_covered(state, marks, options) if options.style == BoardStyle.UNICODE else [])]


def _covered(state: State, marks: Marks, options: RenderOptions) -> list[tuple[str, str]]:
    """List the fish and terrain that a mark or a fish hides, and where. A Unicode square has room for one sign."""
    covered: dict[str, list[str]] = {}
    for each in sorted({*members(state.orange | state.pink), *marks}):
        square = _square(state, each, marks)
        fish = FISH[square.fish[0]][square.fish[1]] if square.fish and square.mark != "born" else None
        for sign in (fish, TERRAIN[square.terrain]):
            if sign and sign not in (_unicode(square), TERRAIN[OPEN]):
                covered.setdefault(sign, []).append(NAMES[each])
    return [(sign, options.words("lbf.mark.covered", squares=", ".join(names))) for sign, names in covered.items()]


def rules_legend(options: RenderOptions) -> str:
    schools = " ".join(_icons_of_all_sizes(seat, options) for seat in range(len(SIDES)))
    return grid.legend_line([(schools, options.words("lbf.piece.sizes")), *_terrain_legend(options)])


def sample(options: RenderOptions) -> str:
    """Return a fish of each size, and an enemy. The text style has only letters, which would say nothing."""
    fish = [SeaSquare(OPEN, (0, size)) for size in range(len(SIZES))] + [SeaSquare(OPEN, (1, MEDIUM))]
    return "" if options.style == BoardStyle.TEXT else icons(fish, options)


def newcomer_legend(scene: Scene, options: RenderOptions) -> str:
    mine = scene.seat or 0
    yours = (_icons_of_all_sizes(mine, options), options.words("lbf.piece.yours"))
    theirs = (_icons_of_all_sizes(1 - mine, options), options.words("lbf.piece.theirs"))
    return grid.legend_line([yours, theirs, *_terrain_legend(options)])


def _icons_of_all_sizes(seat: int, options: RenderOptions) -> str:
    return icons([SeaSquare(OPEN, (seat, size)) for size in range(len(SIZES))], options)


def _terrain_legend(options: RenderOptions) -> list[tuple[str, str]]:
    signs = {"plankton": PLANKTON, "birth": BIRTH, "surprise": SURPRISE, "wreck": WRECK}
    return [
        (icons([_EMPTY_SQUARES[kind] for kind in kinds], options), options.words(f"lbf.piece.{name}"))
        for name, kinds in signs.items()
    ]


def player_line(scene: Scene, options: RenderOptions, seat: int) -> str:
    """Write a player's side, name, catch and unspent plankton. If that is too long, drop a computer's level."""
    state = state_of(scene)
    heading = options.heading(scene.match, seat, SHORT_NAME)
    if options.style == BoardStyle.TEXT:
        side = options.words(f"lbf.side.{SIDES[seat]}")
        who = heading if heading == f"**{side}**" else f"{side} {heading}"  # Explore may name a seat for its side.
        return f"{who} {_catch_and_plankton_in_words(state, seat, options)}"
    picture = icon(SeaSquare(OPEN, (seat, MEDIUM if options.style == BoardStyle.SPRITES else SMALL)), options)
    plankton = icons([_EMPTY_SQUARES[colour] for colour in state.plankton[seat]], options)
    catch = len(state.eaten[seat])

    def line(name: str) -> str:
        return options.words("lbf.player", picture=picture, name=name, ate=catch, goal=CATCH_TO_WIN, plankton=plankton)

    return grid.first_that_fits(line(heading), line(f"**{options.name(scene.match, seat, SHORT_NAME)}**")).strip()


def final_score_line(scene: Scene, options: RenderOptions, seat: int) -> str:
    side = options.words(f"lbf.side.{SIDES[seat]}")
    name = options.heading(scene.match, seat, SHORT_NAME)
    return options.words("lbf.standing", side=side, name=name, ate=len(state_of(scene).eaten[seat]), goal=CATCH_TO_WIN)

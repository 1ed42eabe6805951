"""The city, the cards and the players, in each style."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, cast

from bot.matches.model.scene import Scene
from bot.ui import grid, sprites
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.screen import lines
from bot.ui.sprites import variants
from bot.ui.squares import CityMark, CitySquare
from rules_engine.bits import contains, members
from rules_engine.go_monster import View, events
from rules_engine.go_monster.cards import FOOTPRINTS, SUITS, suit_of, value_of
from rules_engine.go_monster.city import NAMES, ROWS

MONSTERS = "🦖🦧🐙🤖"
"""Unicode's gorilla is too dark to see among the streets, so another ape stands for it."""
STREET = "⬛"
SMASH = "💥"
FOOTPRINT = "•"

_EMPTY = CitySquare()
_BUILDING = CitySquare(building=True)
_MAX_STOP_NUMBERS = {BoardStyle.SPRITES: variants.MAX_STOP_NUMBER, BoardStyle.UNICODE: 10, BoardStyle.TEXT: 9}
_SHORTEST_NAME_LENGTH = 8
_NO_LINE_BREAK = "\u2060"

Marks = Mapping[int, CityMark]


def view_of(scene: Scene) -> View:
    return cast(View, scene.view)


def stop_numbers(stops: Sequence[int], buildings: int, options: RenderOptions) -> dict[int, int]:
    """Number the stops, as far as the style has signs. Only a sprite can show both a number and a smash."""
    numbered = [stop for stop in stops if options.style == BoardStyle.SPRITES or not contains(buildings, stop)]
    return {stop: number for number, stop in enumerate(numbered[: _MAX_STOP_NUMBERS[options.style]], 1)}


class _Sign(NamedTuple):
    """How a square is written in the two styles that have no sprites."""

    unicode: str
    text: str


@cache
def _sign(square: CitySquare) -> _Sign:
    if square.monster is not None:
        return _Sign(MONSTERS[square.monster], SUITS[square.monster].upper())
    if square.mark == "hint":
        return _Sign("⭐", "@")
    if square.mark == "stop" and square.number:
        return _Sign(grid.keycap(square.number), str(square.number))
    if square.mark == "stop":
        return _Sign(SMASH, "!") if square.building else _Sign("🎯", "*")
    if square.building:
        return _Sign("🏢", "X")
    return _Sign("💨", ":") if square.mark == "last" else _Sign(STREET, ".")


def _icon(square: CitySquare, options: RenderOptions) -> str:
    if options.style == BoardStyle.SPRITES:
        return options.emoji[sprites.city_icon(square)]
    return _sign(square).unicode if options.style == BoardStyle.UNICODE else f"`{_sign(square).text}`"


def _marked_squares(view: View, marks: Marks, options: RenderOptions) -> dict[int, CitySquare]:
    """Return the squares that have a monster or a mark. Stops are numbered in the order that `marks` has them."""
    monsters = {square: monster for monster, square in enumerate(view.monsters)}
    stops = [square for square, mark in marks.items() if mark in ("stop", "hint")]
    numbers = stop_numbers(stops, view.buildings, options)
    squares = {}
    for square in (*marks, *monsters):
        has_building = contains(view.buildings, square)
        squares[square] = CitySquare(has_building, monsters.get(square), marks.get(square, ""), numbers.get(square, 0))
    return squares


def draw_city(view: View, marks: Marks, options: RenderOptions) -> str:
    squares = dict.fromkeys(members(view.buildings), _BUILDING) | _marked_squares(view, marks, options)
    rows = [[squares.get(square, _EMPTY) for square in row] for row in ROWS]
    if options.style == BoardStyle.SPRITES:
        return grid.sprite_board(sprites.city_grid(rows), options)
    if options.style == BoardStyle.UNICODE:
        return grid.unicode_board([[_sign(square).unicode for square in row] for row in rows], options)
    drawn = grid.text_board([[_sign(square).text for square in row] for row in rows])
    return lines(drawn, f"-# {in_words(view, options)}")


def in_words(view: View, options: RenderOptions) -> str:
    """Describe the city for those who cannot see it."""
    monsters = [f"{monster_name(monster, options)} {NAMES[square]}" for monster, square in enumerate(view.monsters)]
    buildings = [NAMES[square] for square in members(view.buildings)]
    on_monsters = options.labelled_list("monster.monsters", monsters)
    return on_monsters + " " + options.labelled_list("monster.buildings", buildings)


def mark_meanings(view: View, marks: Marks, options: RenderOptions) -> list[tuple[str, str]]:
    """Return each mark on the board with its meaning. Sprites need no legend, so that style has none."""
    if options.style == BoardStyle.SPRITES:
        return []
    signs: dict[str, list[str]] = {}
    for square in _marked_squares(view, marks, options).values():
        if square.monster is None:
            meaning = f"{square.mark}_on_building" if square.building else square.mark
            signs.setdefault(meaning, []).append(_icon(square, options))
    return [
        ("".join(dict.fromkeys(found)).replace("``", " "), options.words(f"monster.mark.{meaning}"))
        for meaning, found in signs.items()
    ]


def rules_legend(options: RenderOptions) -> str:
    return options.words("monster.legend", building=_icon(_BUILDING, options))


def sample(options: RenderOptions) -> str:
    """Return the four monsters, in the styles that have pictures of them."""
    return "".join(monster_icon(monster, options) or "" for monster in range(len(SUITS)))


def newcomer_legend(scene: Scene, options: RenderOptions) -> str:
    signs = [
        (monster_icon(monster, options) or _icon(CitySquare(monster=monster), options), monster_name(monster, options))
        for monster in range(len(SUITS))
    ]
    signs.append((_icon(_BUILDING, options), options.words("monster.piece.building")))
    if options.style != BoardStyle.TEXT:
        signs += [(FOOTPRINT, options.words("monster.piece.step")), (SMASH, options.words("monster.piece.smash"))]
    return grid.legend_line(signs)


def monster_name(monster: int, options: RenderOptions) -> str:
    return options.words(f"monster.suit.{SUITS[monster]}")


def monster_icon(monster: int, options: RenderOptions) -> str | None:
    """Return the emoji that the board has for this monster, or None in the text style."""
    if options.style == BoardStyle.SPRITES:
        return options.emoji[variants.monster_icon(monster)]
    return MONSTERS[monster] if options.style == BoardStyle.UNICODE else None


def value_name(value: int, options: RenderOptions) -> str:
    return options.words(f"monster.value.{value + 1}")


def value_with_article(value: int, options: RenderOptions) -> str:
    return options.words(f"monster.wanted.{value + 1}")


def value_in_plural(value: int, options: RenderOptions) -> str:
    return options.words(f"monster.pair_of.{value + 1}")


def card_name(card: int, options: RenderOptions, unbroken: bool = False) -> str:
    """Return a card's value and monster. With `unbroken`, a client cannot break a line between the two."""
    value = value_name(value_of(card), options)
    if icon := monster_icon(suit_of(card), options):
        return value + (_NO_LINE_BREAK if unbroken else "") + icon
    return value + ("\u00a0" if unbroken else " ") + monster_name(suit_of(card), options)


def card_in_words(card: int, options: RenderOptions) -> str:
    steps = options.words("monster.steps", count=FOOTPRINTS[card])
    return f"{value_name(value_of(card), options)} {monster_name(suit_of(card), options)} ({steps})"


def hand(cards: int, options: RenderOptions, owner: str | None = None) -> str:
    """List each card with its value, monster and footprints. They are the reader's, unless an `owner` is named."""
    if options.style == BoardStyle.TEXT or not cards:
        listed = ", ".join(card_in_words(card, options).replace(" ", "\u00a0") for card in members(cards))
        key = "monster.hand_of" if owner else "monster.hand_in_words"
        return options.words(key, name=owner, cards=listed or options.words("board.none"))
    shown = [options.words("monster.holder", name=owner)] if owner else []
    for card in members(cards):
        value = f"**{value_name(value_of(card), options)}**"
        icon = monster_icon(suit_of(card), options) or ""
        shown.append(_NO_LINE_BREAK.join([value, icon, FOOTPRINT * FOOTPRINTS[card]]))
    return lines(*grid.wrap(shown, between="\u2002 "))


def own_hand(scene: Scene, options: RenderOptions) -> str:
    """List the viewer's cards. A spectator who studies a finished game gets those of the player to move."""
    view = view_of(scene)
    return hand(view.hand, options, options.name(scene.match, view.turn, SHORT_NAME) if scene.seat is None else None)


def player_line(scene: Scene, options: RenderOptions, seat: int) -> str:
    """Write a player's points and cards, and the values that their asks show them still to hold.

    If the line is too long, drop a computer's level, and then the end of the name.
    """
    view = view_of(scene)
    words = options.words
    match = scene.match
    with_level = words("monster.player", name=options.heading(match, seat, SHORT_NAME), points=view.points[seat])
    if seat == scene.seat and match.playing:
        return with_level
    names = [options.name(match, seat, most) for most in (SHORT_NAME, _SHORTEST_NAME_LENGTH)]
    bare = [words("monster.player", name=f"**{name}**", points=view.points[seat]) for name in names]
    cards = " · " + words("monster.cards", count=view.hand_sizes[seat])
    values = "\u00a0".join(value_name(value, options) for value in events.values_shown(scene.memory, seat))
    holds = " · " + words("monster.holds", values=values) if values else ""
    return grid.first_that_fits(*[start + cards + holds for start in (with_level, *bare)])

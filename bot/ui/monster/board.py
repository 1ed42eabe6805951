"""The city, the cards and the players, in each style."""

from collections.abc import Mapping, Sequence
from typing import cast

from bot.matches.model.scene import Scene
from bot.ui import grid, sprites
from bot.ui.options import SHORT_NAME, BoardStyle, Look
from bot.ui.screen import lines
from bot.ui.sprites import variants as looks
from bot.ui.squares import CityMark, CitySquare
from rules_engine.bits import contains, members
from rules_engine.go_monster import View, events
from rules_engine.go_monster.cards import FOOTPRINTS, SUITS, suit_of, value_of
from rules_engine.go_monster.city import NAMES, ROWS

MONSTERS = "🦖🦧🐙🤖"
"""Unicode's gorilla is too dark to see among the streets, so another ape stands for it."""
STREET = "⬛"
BUILDING = "🏢"
STOP = "🎯"
SMASH = "💥"
FOOTPRINT = "•"

_EMPTY = CitySquare()
_BUILT = CitySquare(building=True)
_HIGHEST_NUMBER = {BoardStyle.SPRITES: looks.HIGHEST_NUMBER, BoardStyle.UNICODE: 10, BoardStyle.TEXT: 9}
_SHORTEST_NAME = 8
_JOIN = "\u2060"
"""Keeps the parts of a card on one line."""

Marks = Mapping[int, CityMark]


def view_of(scene: Scene) -> View:
    return cast(View, scene.view)


def stop_numbers(stops: Sequence[int], buildings: int, look: Look) -> dict[int, int]:
    """A number for each stop, as far as the style has signs. Only a sprite can show both a number and a smash."""
    numbered = [stop for stop in stops if look.style == BoardStyle.SPRITES or not contains(buildings, stop)]
    return {stop: number for number, stop in enumerate(numbered[: _HIGHEST_NUMBER[look.style]], 1)}


def _unicode(square: CitySquare) -> str:
    if square.monster is not None:
        return MONSTERS[square.monster]
    if square.mark == "hint":
        return "⭐"
    if square.mark == "stop" and square.number:
        return grid.keycap(square.number)
    if square.mark == "stop":
        return SMASH if square.building else STOP
    if square.building:
        return BUILDING
    return "💨" if square.mark == "last" else STREET


def _text(square: CitySquare) -> str:
    if square.monster is not None:
        return SUITS[square.monster].upper()
    if square.mark == "hint":
        return "@"
    if square.mark == "stop" and square.number:
        return str(square.number)
    if square.mark == "stop":
        return "!" if square.building else "*"
    if square.building:
        return "X"
    return ":" if square.mark == "last" else "."


def _icon(square: CitySquare, look: Look) -> str:
    if look.style == BoardStyle.SPRITES:
        return look.emoji[sprites.city_icon(square)]
    return _unicode(square) if look.style == BoardStyle.UNICODE else f"`{_text(square)}`"


def _marked_squares(view: View, marks: Marks, look: Look) -> dict[int, CitySquare]:
    """The squares that have a monster or a mark. Stops are numbered in the order that `marks` has them."""
    monsters = {square: monster for monster, square in enumerate(view.monsters)}
    numbers = stop_numbers([square for square, mark in marks.items() if mark in ("stop", "hint")], view.buildings, look)
    return {
        square: CitySquare(
            contains(view.buildings, square), monsters.get(square), marks.get(square, ""), numbers.get(square, 0)
        )
        for square in (*marks, *monsters)
    }


def city(view: View, marks: Marks, look: Look) -> str:
    squares = dict.fromkeys(members(view.buildings), _BUILT) | _marked_squares(view, marks, look)
    rows = [[squares.get(square, _EMPTY) for square in row] for row in ROWS]
    if look.style == BoardStyle.SPRITES:
        return grid.of_sprites(sprites.city_grid(rows), look)
    if look.style == BoardStyle.UNICODE:
        return grid.of_unicode([[_unicode(square) for square in row] for row in rows])
    return lines(grid.of_text([[_text(square) for square in row] for row in rows]), f"-# {in_words(view, look)}")


def in_words(view: View, look: Look) -> str:
    """The city, for those who cannot see it."""
    words = look.words
    monsters = [f"{monster_name(monster, look)} {NAMES[square]}" for monster, square in enumerate(view.monsters)]
    buildings = [NAMES[square] for square in members(view.buildings)] or [words("board.none")]
    told = [
        words("board.list", what=words("monster.monsters"), where=", ".join(monsters)),
        words("board.list", what=words("monster.buildings"), where=", ".join(buildings)),
    ]
    return " ".join(told)


def key(view: View, marks: Marks, look: Look) -> list[tuple[str, str]]:
    """Each mark that is on the board, with its meaning. Sprites need none: their marks speak for themselves."""
    if look.style == BoardStyle.SPRITES:
        return []
    signs: dict[str, list[str]] = {}
    for square in _marked_squares(view, marks, look).values():
        if square.monster is None:
            meaning = f"{square.mark}_on_building" if square.building else square.mark
            signs.setdefault(meaning, []).append(_icon(square, look))
    return [
        ("".join(dict.fromkeys(found)).replace("``", " "), look.words(f"monster.mark.{meaning}"))
        for meaning, found in signs.items()
    ]


def legend(look: Look) -> str:
    return look.words("monster.legend", building=_icon(_BUILT, look))


def pieces(scene: Scene, look: Look) -> str:
    """See `Face.pieces`."""
    signs = [
        (monster_icon(monster, look) or _icon(CitySquare(monster=monster), look), monster_name(monster, look))
        for monster in range(len(SUITS))
    ]
    signs.append((_icon(_BUILT, look), look.words("monster.piece.building")))
    if look.style != BoardStyle.TEXT:
        signs += [(FOOTPRINT, look.words("monster.piece.step")), (SMASH, look.words("monster.piece.smash"))]
    return grid.key_line(signs)


def monster_name(monster: int, look: Look) -> str:
    return look.words(f"monster.suit.{SUITS[monster]}")


def monster_icon(monster: int, look: Look) -> str | None:
    """The same monster as on the board. The text style has only words."""
    if look.style == BoardStyle.SPRITES:
        return look.emoji[looks.monster_icon(monster)]
    return MONSTERS[monster] if look.style == BoardStyle.UNICODE else None


def value_name(value: int, look: Look) -> str:
    return look.words(f"monster.value.{value + 1}")


def wanted(value: int, look: Look) -> str:
    """A value as it is asked for: an ace."""
    return look.words(f"monster.wanted.{value + 1}")


def pair_of(value: int, look: Look) -> str:
    """A value as it is said of a pair: aces."""
    return look.words(f"monster.pair_of.{value + 1}")


def card_name(card: int, look: Look) -> str:
    """A card's value and monster, in a sentence."""
    value = value_name(value_of(card), look)
    icon = monster_icon(suit_of(card), look)
    return value + icon if icon else f"{value} {monster_name(suit_of(card), look)}"


def unbroken_card(card: int, look: Look) -> str:
    """As `card_name`, for a list that may be longer than a line."""
    value = value_name(value_of(card), look)
    icon = monster_icon(suit_of(card), look)
    return value + _JOIN + icon if icon else f"{value}\u00a0{monster_name(suit_of(card), look)}"


def footprints(card: int, look: Look) -> str:
    return look.words("monster.steps", count=FOOTPRINTS[card])


def card_in_words(card: int, look: Look) -> str:
    return f"{value_name(value_of(card), look)} {monster_name(suit_of(card), look)} ({footprints(card, look)})"


def hand(cards: int, look: Look, owner: str | None = None) -> str:
    """Each card with its value, monster and footprints. They are the reader's, unless an `owner` is named."""
    if look.style == BoardStyle.TEXT or not cards:
        listed = ", ".join(card_in_words(card, look).replace(" ", "\u00a0") for card in members(cards))
        key = "monster.hand_of" if owner else "monster.hand_in_words"
        return look.words(key, name=owner, cards=listed or look.words("board.none"))
    shown = [look.words("monster.holder", name=owner)] if owner else []
    for card in members(cards):
        value = f"**{value_name(value_of(card), look)}**"
        shown.append(_JOIN.join([value, monster_icon(suit_of(card), look) or "", FOOTPRINT * FOOTPRINTS[card]]))
    return lines(*grid.filled_lines(shown, between="\u2002 "))


def own_hand(scene: Scene, look: Look) -> str:
    """A spectator is shown one only when a finished game is studied, and then it is that of the player to move."""
    view = view_of(scene)
    return hand(view.hand, look, look.name(scene.match, view.turn, SHORT_NAME) if scene.seat is None else None)


def player_line(scene: Scene, look: Look, seat: int) -> str:
    """A player's points and cards, and the values that their asks show them still to hold.

    If the line is too long, a computer's level gives way, and then the end of the name.
    """
    view = view_of(scene)
    words = look.words
    match = scene.match
    with_level = words("monster.player", name=look.heading(match, seat, SHORT_NAME), points=view.points[seat])
    if seat == scene.seat and match.playing:
        return with_level
    names = [look.name(match, seat, most) for most in (SHORT_NAME, _SHORTEST_NAME)]
    bare = [words("monster.player", name=f"**{name}**", points=view.points[seat]) for name in names]
    cards = " · " + words("monster.cards", count=view.hand_sizes[seat])
    values = "\u00a0".join(value_name(value, look) for value in events.values_shown(scene.memory, seat))
    holds = " · " + words("monster.holds", values=values) if values else ""
    return grid.one_line(*[start + cards + holds for start in (with_level, *bare)])

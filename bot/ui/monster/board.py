"""The city, the cards and the players, in each style."""

from collections.abc import Mapping
from typing import cast

from bot.matches.scene import Scene
from bot.ui import grid, sprites
from bot.ui.look import Look
from bot.ui.screen import lines
from bot.ui.squares import CityMark, CitySquare
from rules_engine.bits import members
from rules_engine.go_monster import View
from rules_engine.go_monster.cards import FOOTPRINTS, SUITS
from rules_engine.go_monster.city import NAMES, ROWS
from rules_engine.go_monster.position import BUILDING_POINTS

MONSTERS = "🦖🦍🐙🤖"
STREET, BUILDING, STOP, SMASH = "⬛", "🏢", "🎯", "💥"
_EMPTY = CitySquare()

Marks = Mapping[int, CityMark]


def view_of(scene: Scene) -> View:
    return cast(View, scene.view)


def _unicode(square: CitySquare) -> str:
    if square.monster is not None:
        return MONSTERS[square.monster]
    if square.mark == "stop":
        return SMASH if square.building else STOP
    return BUILDING if square.building else STREET


def _text(square: CitySquare) -> str:
    if square.monster is not None:
        return SUITS[square.monster].upper()
    return (".X", "*!")[square.mark == "stop"][square.building]


def city(view: View, marks: Marks, look: Look) -> str:
    monsters = {square: monster for monster, square in enumerate(view.monsters)}
    squares = dict.fromkeys(members(view.buildings), CitySquare(building=True))
    squares |= {s: CitySquare(s in squares, monsters.get(s), marks.get(s, "")) for s in (*monsters, *marks)}
    rows = [[squares.get(square, _EMPTY) for square in row] for row in ROWS]
    if look.style == "sprites":
        return grid.of_sprites(sprites.city_grid(rows), look)
    if look.style == "unicode":
        return grid.of_unicode([[_unicode(square) for square in row] for row in rows])
    words = look.words
    standing = ", ".join(f"{monster_name(monster, look)} {NAMES[square]}" for square, monster in monsters.items())
    buildings = ", ".join(NAMES[square] for square in members(view.buildings)) or words("board.none")
    return lines(
        grid.of_text([[_text(square) for square in row] for row in rows]),
        words("board.list", what=words("monster.monsters"), where=standing),
        words("board.list", what=words("monster.buildings"), where=buildings),
    )


def legend(look: Look) -> str:
    def icon(square: CitySquare) -> str:
        if look.style == "sprites":
            return look.emoji[sprites.city_icon(square)]
        return _unicode(square) if look.style == "unicode" else f"`{_text(square)}`"

    building, stop, smash = CitySquare(True), CitySquare(mark="stop"), CitySquare(True, mark="stop")
    return "-# " + look.words("monster.legend", building=icon(building), stop=icon(stop), smash=icon(smash))


def monster_name(monster: int, look: Look) -> str:
    return look.words(f"monster.suit.{SUITS[monster]}")


def value_name(value: int, look: Look) -> str:
    return look.words(f"monster.value.{value + 1}")


def wanted(value: int, look: Look) -> str:
    """A value as it is asked for: an ace."""
    return look.words(f"monster.wanted.{value + 1}")


def card_name(card: int, look: Look) -> str:
    value = value_name(card // 4, look)
    return f"{value} {monster_name(card % 4, look)}" if look.style == "text" else value + MONSTERS[card % 4]


def footprints(card: int, look: Look) -> str:
    return look.words("monster.steps", count=FOOTPRINTS[card])


def hand(cards: int, look: Look) -> str:
    """Under its caption, each card with its monster and footprints. Word joiners keep a card on one line."""
    if look.style == "text":
        key, between = "monster.hand_in_words", ", "
        shown = [f"{card_name(card, look)} ({footprints(card, look)})" for card in members(cards)]
    else:
        key, between = "monster.hand", "\u2002 "
        shown = [
            f"**{value_name(c // 4, look)}**\u2060{MONSTERS[c % 4]}\u2060{'•' * FOOTPRINTS[c]}" for c in members(cards)
        ]
    return look.words(key, cards=between.join(shown) or look.words("board.none"))


def header(scene: Scene, look: Look) -> str:
    view, match, words, told = view_of(scene), scene.match, look.words, []
    for seat, size in enumerate(view.hand_sizes):
        name, points, smashed = look.heading(match, seat), view.points[seat], view.smashed[seat]
        if scene.revealed:
            cards = " ".join(card_name(card, look) for card in members(cast(View, scene.revealed[seat]).hand))
            parts = {"played": view.played[seat].bit_count(), "smashed": smashed, "each": BUILDING_POINTS, "left": size}
            told += [words("monster.total", name=name, count=view.scores[seat]), "-# " + words("monster.sum", **parts)]
            told.append(cards)
        else:
            marker = "➜ " if match.playing and seat == view.turn else ""
            won = words("monster.smashed", count=smashed) if look.style == "text" else f"{smashed}{BUILDING}"
            told.append(marker + words("monster.player", name=name, points=points, smashed=won, count=size))
    return lines(*told, "-# " + words("monster.pile", count=view.pile_size, standing=view.buildings.bit_count()))

"""Events, refusals, hints and lines of moves, in words."""

from collections.abc import Sequence

from bot.matches.model.scene import Scene
from bot.ui import grid
from bot.ui.monster.board import card_name, value_in_plural, value_with_article, view_of
from bot.ui.monster.controls import can_smash
from bot.ui.options import SHORT_NAME, RenderOptions
from rules_engine import Event, IllegalMove
from rules_engine.bits import contains, members
from rules_engine.go_monster import events
from rules_engine.go_monster.cards import SUITS, suit_of, value_of
from rules_engine.go_monster.city import NAMES
from rules_engine.go_monster.moves import decode


def describe_event(event: Event, scene: Scene, options: RenderOptions) -> str:
    words = options.words
    key = f"monster.event.{event.kind}"
    match event:
        case events.Asked(value=value, target=target, card=card):
            name = options.name(scene.match, target, SHORT_NAME)
            given = "" if card is None else card_name(card, options)
            return words(key, name=name, wanted=value_with_article(value, options), card=given)
        case events.Drew(card=card):
            return words(key, card=words("monster.a_card") if card is None else card_name(card, options))
        case events.Paired(card=card, partner=partner, origin=origin, stop=stop):
            return words(
                "monster.event.stayed" if stop == origin else key,
                cards=f"{card_name(card, options)} {card_name(partner, options)}",
                monster=words(f"monster.the.{SUITS[suit_of(card)]}"),
                square=NAMES[stop],
            )
        case events.Smashed():
            return words(key)
    return ""


def explain_illegal_move(reason: IllegalMove, options: RenderOptions) -> str:
    facts = dict(reason.facts)
    if "value" in facts:
        facts["wanted"] = value_with_article(int(facts["value"]), options)
    if "card" in facts:
        facts["card"] = card_name(int(facts["card"]), options)
    return options.words(f"monster.illegal.{reason.code}", **facts)


def tips(scene: Scene) -> list[str]:
    view = view_of(scene)
    kinds = ["footprints"] if view.wait == "pair" else ["goal"]
    if any(can_smash(view, card) for card in members(view.hand)):
        kinds.append("smash")
    if any(events.values_shown(scene.memory, seat) for seat in range(len(view.hands)) if seat != view.turn):
        kinds.append("shown")
    return kinds


def hint(scene: Scene, options: RenderOptions, move: str) -> str:
    """Word a suggested move. The reason comes from what the player has seen, never from what the move would reveal."""
    words = options.words
    meaning = decode(move)
    if meaning.wait == "pair":
        shown = words("monster.hint.pair", card=card_name(meaning.card, options), square=NAMES[meaning.stop])
        reason = "smash" if contains(view_of(scene).buildings, meaning.stop) else "position"
    else:
        name = options.name(scene.match, meaning.seat, SHORT_NAME)
        shown = words("monster.hint.ask", name=name, wanted=value_with_article(meaning.value, options))
        reason = "they_asked" if meaning.value in events.values_shown(scene.memory, meaning.seat) else "likely"
    return options.styled("hint", move=shown, reason=words(f"monster.hint.{reason}"))


def describe(scene: Scene, options: RenderOptions, moves: Sequence[str]) -> str:
    """Summarise moves. It says what was chosen, and never what an ask would have brought."""
    parts = []
    for move in map(decode, moves):
        if move.wait == "pair":
            parts.append(grid.from_to(card_name(move.card, options), NAMES[move.stop], options))
        else:
            name = options.name(scene.match, move.seat, SHORT_NAME)
            wanted = value_with_article(move.value, options)
            parts.append(options.words("monster.ask_in_short", name=name, wanted=wanted))
    return ", ".join(parts)


def describe_mover(scene: Scene, options: RenderOptions, move: str) -> str:
    meaning = decode(move)
    if meaning.wait == "pair":
        return options.words("monster.mover.pair", values=value_in_plural(value_of(meaning.card), options))
    return options.words("monster.mover.ask", wanted=value_with_article(meaning.value, options))

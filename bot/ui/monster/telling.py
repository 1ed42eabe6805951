"""Events, refusals and hints, in words."""

from bot.matches.scene import Scene
from bot.ui.look import SHORT_NAME, Look
from bot.ui.monster.board import card_name, view_of, wanted
from rules_engine import Event, IllegalMove
from rules_engine.go_monster import events, moves
from rules_engine.go_monster.cards import SUITS
from rules_engine.go_monster.city import NAMES


def clause(event: Event, scene: Scene, look: Look) -> str:
    words, key = look.words, f"monster.event.{event.kind}"
    match event:
        case events.Asked(value=value, target=target, card=card):
            name = look.name(scene.match, target, SHORT_NAME)
            return words(key, name=name, wanted=wanted(value, look), card="" if card is None else card_name(card, look))
        case events.Drew(card=card):
            return words(key, card=words("monster.a_card") if card is None else card_name(card, look))
        case events.Paired(card=card, partner=partner, origin=origin, stop=stop):
            return words(
                "monster.event.stayed" if stop == origin else key,
                cards=f"{card_name(card, look)} {card_name(partner, look)}",
                monster=words(f"monster.the.{SUITS[card % 4]}"),
                square=NAMES[stop],
            )
        case events.Smashed():
            return words(key)
    return ""


def explain(reason: IllegalMove, look: Look) -> str:
    facts = dict(reason.facts)
    if "value" in facts:
        facts["wanted"] = wanted(int(facts["value"]), look)
    if "card" in facts:
        facts["card"] = card_name(int(facts["card"]), look)
    return look.words(f"monster.illegal.{reason.code}", **facts)


def hint(scene: Scene, look: Look, move: str) -> str:
    """The reason comes from what the player has seen, never from what the move would reveal."""
    words = look.words
    wait, first, second, stop = moves.decode(move)
    if wait == "pair":
        shown = words("monster.hint.pair", card=card_name(first, look), square=NAMES[stop])
        reason = "smash" if view_of(scene).buildings >> stop & 1 else "position"
    else:
        shown = words("monster.hint.ask", name=look.name(scene.match, second), wanted=wanted(first, look))
        reason = "they_asked" if _known_to_hold(scene, second, first) else "likely"
    return words("hint", move=shown, reason=words(f"monster.hint.{reason}"))


def _known_to_hold(scene: Scene, seat: int, value: int) -> bool:
    holds = False
    for event in (event for turn in scene.turns for event in turn):
        if isinstance(event, events.Asked) and event.value == value and seat in (event.seat, event.target):
            holds = event.seat == seat
        elif isinstance(event, events.Paired) and event.seat == seat and event.card // 4 == value:
            holds = False
    return holds

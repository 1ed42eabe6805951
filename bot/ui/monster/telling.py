"""Events, refusals, hints and lines of moves, in words."""

from collections.abc import Sequence

from bot.matches.model.scene import Scene
from bot.ui import grid
from bot.ui.monster.board import card_name, pair_of, view_of, wanted
from bot.ui.monster.controls import can_smash
from bot.ui.options import SHORT_NAME, RenderOptions
from rules_engine import Event, IllegalMove
from rules_engine.bits import contains, members
from rules_engine.go_monster import events
from rules_engine.go_monster.cards import SUITS, suit_of, value_of
from rules_engine.go_monster.city import NAMES
from rules_engine.go_monster.moves import decode


def clause(event: Event, scene: Scene, options: RenderOptions) -> str:
    """See `GameUI.clause`."""
    words = options.words
    key = f"monster.event.{event.kind}"
    match event:
        case events.Asked(value=value, target=target, card=card):
            name = options.name(scene.match, target, SHORT_NAME)
            given = "" if card is None else card_name(card, options)
            return words(key, name=name, wanted=wanted(value, options), card=given)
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


def explain(reason: IllegalMove, options: RenderOptions) -> str:
    facts = dict(reason.facts)
    if "value" in facts:
        facts["wanted"] = wanted(int(facts["value"]), options)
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
    """The reason comes from what the player has seen, never from what the move would reveal."""
    words = options.words
    meaning = decode(move)
    if meaning.wait == "pair":
        shown = words("monster.hint.pair", card=card_name(meaning.card, options), square=NAMES[meaning.stop])
        reason = "smash" if contains(view_of(scene).buildings, meaning.stop) else "position"
    else:
        name = options.name(scene.match, meaning.seat, SHORT_NAME)
        shown = words("monster.hint.ask", name=name, wanted=wanted(meaning.value, options))
        reason = "they_asked" if meaning.value in events.values_shown(scene.memory, meaning.seat) else "likely"
    return options.styled("hint", move=shown, reason=words(f"monster.hint.{reason}"))


def describe(scene: Scene, options: RenderOptions, moves: Sequence[str]) -> str:
    """It says what was chosen, and never what an ask would have brought."""
    told = []
    for move in map(decode, moves):
        if move.wait == "pair":
            told.append(grid.from_to(card_name(move.card, options), NAMES[move.stop], options))
        else:
            name = options.name(scene.match, move.seat, SHORT_NAME)
            told.append(options.words("monster.ask_in_short", name=name, wanted=wanted(move.value, options)))
    return ", ".join(told)


def mover(scene: Scene, options: RenderOptions, move: str) -> str:
    """See `GameUI.mover`."""
    meaning = decode(move)
    if meaning.wait == "pair":
        return options.words("monster.mover.pair", values=pair_of(value_of(meaning.card), options))
    return options.words("monster.mover.ask", wanted=wanted(meaning.value, options))

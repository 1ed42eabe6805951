"""The public table's one button, and the private panel's choices: a value and whom to ask, or a pair and a square."""

from bot.matches.scene import Scene
from bot.ui import names
from bot.ui.face import Controls
from bot.ui.look import SHORT_NAME, Look
from bot.ui.monster import board
from bot.ui.monster.board import Marks, view_of
from bot.ui.screen import Button, button, in_rows, lines
from rules_engine.bits import members
from rules_engine.go_monster import View, cards, city, events, moves


def _pair(view: View, focus: str) -> tuple[int | None, int | None]:
    """The chosen card and its partner, so far. `focus` names one or both, and a lone partner needs no choosing."""
    first, _, second = focus.partition(",")
    card = cards.CARDS.get(first)
    if view.wait != "pair" or card not in members(cards.paired(view.hand)) or card is None:
        return None, None
    partners = _partners(view, card)
    partner = partners[0] if len(partners) == 1 else cards.CARDS.get(second)
    return card, partner if partner in partners else None


def _partners(view: View, card: int) -> list[int]:
    return members(view.hand & cards.OF_VALUE[card // 4] & ~(1 << card))


def _stops(view: View, card: int) -> list[int]:
    """Smashes first."""
    stops = city.stops(view.monsters, view.buildings, card % 4, cards.FOOTPRINTS[card])
    return members(stops & view.buildings) + members(stops & ~view.buildings)


def reach(view: View, card: int) -> Marks:
    marks: Marks = dict.fromkeys(_stops(view, card), "stop")
    return {**marks, view.monsters[card % 4]: "selected"}


def marked_board(scene: Scene, look: Look, focus: str) -> str:
    view = view_of(scene)
    card, _ = _pair(view, focus)
    if card is not None:
        return board.city(view, reach(view, card), look)
    moved = [event.stop for turn in scene.turns for event in turn if isinstance(event, events.Paired)]
    return board.city(view, dict.fromkeys(moved[-1:], "last"), look)


def controls(scene: Scene, look: Look, focus: str) -> Controls:
    view, match, words = view_of(scene), scene.match, look.words
    name = look.name(match, view.turn)
    waiting = words("story.thinking" if match.seats[view.turn].computer else "monster.prompt.turn", name=name)
    if scene.seat is None:
        my_hand = button(match, words("button.my_hand"), "hand", style="primary")
        return Controls(f"{waiting} {words('monster.prompt.public')}", [[my_hand]])
    hand = board.hand(view.hand, look)
    if view.turn != scene.seat:
        return Controls(lines(hand, waiting), [[button(match, words("button.refresh"), "hand")]])
    prompt, buttons, narrowed = (_play_pair if view.wait == "pair" else _ask)(scene, look, focus)
    back = [button(match, words("button.back"), "look")] * narrowed
    return Controls(lines(hand, prompt), in_rows(buttons + back))


def _ask(scene: Scene, look: Look, focus: str) -> tuple[str, list[Button], bool]:
    view, match, words = view_of(scene), scene.match, look.words
    others = [seat for seat in range(len(match.seats)) if seat != view.turn]
    held = {cards.VALUES[value]: value for value in cards.values_in(view.hand)}
    buttons = []
    if focus in held:
        for seat in others:
            name = look.name(match, seat, SHORT_NAME, names.label)
            label = words("monster.whom", name=name, count=view.hand_sizes[seat])
            buttons.append(button(match, label, "play", moves.ask(held[focus], seat), "success"))
        return words("monster.prompt.whom", wanted=board.wanted(held[focus], look)), buttons, True
    for text, value in held.items():
        action = ("play", moves.ask(value, others[0])) if len(others) == 1 else ("look", text)
        buttons.append(button(match, board.value_name(value, look), *action, "primary"))
    return words("monster.prompt.ask"), buttons, False


def _play_pair(scene: Scene, look: Look, focus: str) -> tuple[str, list[Button], bool]:
    view, match, words = view_of(scene), scene.match, look.words
    card, partner = _pair(view, focus)
    buttons = []
    if card is None:
        for each in members(cards.paired(view.hand)):
            smash = [words("monster.smash")] * (view.buildings >> _stops(view, each)[0] & 1)
            label = " · ".join([board.card_name(each, look), board.footprints(each, look), *smash])
            buttons.append(button(match, label, "look", cards.NAMES[each], "primary"))
        return words("monster.prompt.pair"), buttons, False
    if partner is None:
        for each in _partners(view, card):
            label = f"{board.card_name(each, look)} · {board.footprints(each, look)}"
            buttons.append(button(match, label, "look", f"{cards.NAMES[card]},{cards.NAMES[each]}", "primary"))
        return words("monster.prompt.partner", card=board.card_name(card, look)), buttons, True
    origin = view.monsters[card % 4]
    for stop in _stops(view, card):
        move, name = moves.pair(card, partner, stop), city.NAMES[stop]
        if view.buildings >> stop & 1:
            buttons.append(button(match, f"{name} · {words('monster.smash')}", "play", move, "success"))
        else:
            buttons.append(
                button(match, name + f" · {words('monster.stay')}" * (stop == origin), "play", move, "primary")
            )
    prompt = words(
        "monster.prompt.stop", monster=words(f"monster.the.{cards.SUITS[card % 4]}"), square=city.NAMES[origin]
    )
    return prompt, buttons, True

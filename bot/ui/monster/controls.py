"""The panel's choices: a card and whom to ask for its value, or a card of a pair and where its monster stops."""

from typing import NamedTuple

from bot.matches.model.scene import Scene
from bot.runtime.refusal import Refusal
from bot.ui import grid, names, routes
from bot.ui.game_ui import Controls
from bot.ui.monster import board, news
from bot.ui.monster.board import FOOTPRINT, SMASH, Marks, view_of
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, Style, button, lines
from bot.ui.squares import CityMark
from rules_engine.bits import contains, members
from rules_engine.go_monster import View, cards, city, events, moves
from rules_engine.go_monster.cards import suit_of, value_of
from rules_engine.go_monster.position import NO_VALUE


class _PairSelection(NamedTuple):
    """The names of the card whose monster moves and, if there was a choice, of its partner."""

    card: str
    partner: str | None = None


class _Stage(NamedTuple):
    """One stage of a choice: its prompt and its buttons."""

    prompt: str
    buttons: list[Button]
    cards_offered: int = 0
    """The cards that are among the buttons, and so need not be listed."""
    can_go_back: bool = False


def _chosen_pair(scene: Scene, selection: str) -> tuple[int | None, int | None]:
    """Return the card and the partner that are chosen so far. A lone partner needs no choosing."""
    view = view_of(scene)
    if view.wait != "pair":
        return None, None
    if scene.hint:
        hinted = moves.decode(scene.hint[0])
        return hinted.card, hinted.partner
    try:
        chosen = routes.unpack(selection, _PairSelection)
    except Refusal:
        return None, None
    card = cards.CARDS.get(chosen.card)
    if card is None or not contains(cards.paired(view.hand), card):
        return None, None
    partners = _partners(view, card)
    partner = partners[0] if len(partners) == 1 else cards.CARDS.get(chosen.partner or "")
    return card, partner if partner in partners else None


def _partners(view: View, card: int) -> list[int]:
    return [other for other in members(view.hand & cards.OF_VALUE[value_of(card)]) if other != card]


def _stops_smashes_first(view: View, card: int) -> list[int]:
    stops = city.stops(view.monsters, view.buildings, suit_of(card), cards.FOOTPRINTS[card])
    return members(stops & view.buildings) + members(stops & ~view.buildings)


def can_smash(view: View, card: int) -> bool:
    return contains(view.buildings, _stops_smashes_first(view, card)[0])


def reach(view: View, card: int) -> dict[int, CityMark]:
    """Mark the monster of `card`, and where it can stop."""
    marks: dict[int, CityMark] = dict.fromkeys(_stops_smashes_first(view, card), "stop")
    marks.setdefault(view.monsters[suit_of(card)], "selected")
    return marks


def _marks(scene: Scene, selection: str) -> Marks:
    card, _ = _chosen_pair(scene, selection)
    if card is None:
        return _latest_move_marks(scene)
    marks = reach(view_of(scene), card)
    if scene.is_advice:
        marks = {square: mark for square, mark in marks.items() if mark == "selected"}
    if scene.hint:
        marks[moves.decode(scene.hint[0]).stop] = "hint"
    return marks


def _latest_move_marks(scene: Scene) -> Marks:
    """Mark the monsters that moved in the latest turn in which any did, and where they came from."""
    for turn in reversed(scene.turns):
        marks: dict[int, CityMark] = {}
        for event in turn:
            if isinstance(event, events.Paired):
                marks[event.origin] = "last"
                marks[event.stop] = "last"
            elif isinstance(event, events.Smashed):
                marks[event.square] = "smashed"
        if marks:
            monsters = view_of(scene).monsters
            return {square: mark if square in monsters else "last" for square, mark in marks.items()}
    return {}


def marked_board(scene: Scene, options: RenderOptions, selection: str) -> str:
    return board.draw_city(view_of(scene), _marks(scene, selection), options)


def marks_legend(scene: Scene, options: RenderOptions, selection: str) -> str:
    return grid.legend_line(board.mark_meanings(view_of(scene), _marks(scene, selection), options))


def controls(scene: Scene, options: RenderOptions, selection: str) -> Controls:
    view = view_of(scene)
    if not scene.is_choosing:
        return _waiting_controls(scene, options)._replace(legend=marks_legend(scene, options, selection))
    stage = {"pair": _pair_stage, "ask": _ask_stage, "draw": _draw_stage}[view.wait](scene, options, selection)
    buttons = stage.buttons
    if stage.can_go_back:
        buttons = [*buttons, button(scene.match, options.words("button.back"), Action.SELECT)]
    listed = view.hand & ~stage.cards_offered
    if listed and options.style == BoardStyle.TEXT:  # There the list is called "your hand", so it must be all of it.
        listed = view.hand
    hand = board.hand(listed, options) if listed else ""
    return Controls(stage.prompt, grid.packed(buttons), above=hand, legend=marks_legend(scene, options, selection))


def _waiting_controls(scene: Scene, options: RenderOptions) -> Controls:
    """Say whose turn it is, on the public table or on a panel whose owner is not to move."""
    view = view_of(scene)
    waiting = "story.thinking" if scene.match.seats[view.turn].computer else "story.to_play"
    name = options.name(scene.match, view.turn, SHORT_NAME)
    so_far = news.latest_turn_with_name(scene, options) if scene.mid_turn else None
    hand = None if scene.seat is None else lines(_own_draw(scene, options), board.hand(view.hand, options))
    return Controls(options.words(waiting, name=name), [], above=lines(hand, so_far))


def _own_draw(scene: Scene, options: RenderOptions) -> str | None:
    """Say which card the viewer drew to end their turn, until the next player moves."""
    last = scene.turns[-1][-1] if scene.turns else None
    if isinstance(last, events.Drew) and last.seat == scene.seat and last.card is not None:
        return options.words("monster.short.you_drew", card=board.card_name(last.card, options))
    return None


def _with_smash(label: str, options: RenderOptions) -> str:
    return f"{label} · {options.words('monster.smash')}" if options.style == BoardStyle.TEXT else label + SMASH


def _card_button(
    scene: Scene, options: RenderOptions, card: int, action: Action, argument: object, smash: bool
) -> Button:
    if options.style == BoardStyle.TEXT:
        label = board.card_in_words(card, options)
    else:
        label = f"{board.value_name(value_of(card), options)} {FOOTPRINT * cards.FOOTPRINTS[card]}"
    if smash:
        label = _with_smash(label, options)
    style: Style = "success" if smash else "primary"
    return button(scene.match, label, action, argument, style, board.monster_icon(suit_of(card), options))


def _starred_if_hinted(unmarked: Button, scene: Scene, options: RenderOptions) -> Button:
    is_hinted = scene.hint[:1] == (unmarked.route.argument,)
    return unmarked._replace(label=options.styled("button.hinted", label=unmarked.label)) if is_hinted else unmarked


def _ask_stage(scene: Scene, options: RenderOptions, selection: str) -> _Stage:
    view = view_of(scene)
    others = [seat for seat in range(len(scene.match.seats)) if seat != view.turn]
    held = cards.values_in(view.hand)
    value = next((value for value in held if cards.VALUES[value] == selection), None)
    if len(others) > 1 and (scene.hint or len(held) == 1):
        value = moves.decode(scene.hint[0]).value if scene.hint else held[0]
    if value is not None:
        return _opponent_stage(scene, options, value, others)._replace(can_go_back=len(held) > 1)
    buttons = []
    for card in members(view.hand):
        smash = can_smash(view, card)
        if len(others) == 1:
            card_button = _card_button(scene, options, card, Action.PLAY, moves.ask(value_of(card), others[0]), smash)
        else:
            card_button = _card_button(scene, options, card, Action.SELECT, cards.VALUES[value_of(card)], smash)
        buttons.append(_starred_if_hinted(card_button, scene, options))
    return _Stage(options.words("monster.prompt.ask"), buttons, cards_offered=view.hand)


def _opponent_stage(scene: Scene, options: RenderOptions, value: int, others: list[int]) -> _Stage:
    """Offer the opponents to ask. One who is known to hold the value has a green button."""
    buttons = []
    for seat in others:
        sure = value in events.values_shown(scene.memory, seat)
        name = options.name(scene.match, seat, SHORT_NAME, names.label)
        label = options.words("monster.whom_sure", name=name) if sure else name
        ask_button = button(scene.match, label, Action.PLAY, moves.ask(value, seat), "success" if sure else "primary")
        buttons.append(_starred_if_hinted(ask_button, scene, options))
    return _Stage(options.words("monster.prompt.whom", wanted=board.value_with_article(value, options)), buttons)


def _draw_stage(scene: Scene, options: RenderOptions, selection: str) -> _Stage:
    """On an explored board, offer to choose the card that is drawn: first its value, and then its monster."""
    pile = [moves.decode(move).card for move, _ in scene.chances]
    of_value = [card for card in pile if cards.VALUES[value_of(card)] == selection]
    if of_value:
        buttons = [_card_button(scene, options, card, Action.PLAY, moves.DRAWS[card], False) for card in of_value]
    elif selection:
        labels = {cards.VALUES[value]: board.value_name(value, options) for value in map(value_of, pile)}
        buttons = [button(scene.match, label, Action.SELECT, value) for value, label in labels.items()]
    else:
        buttons = [button(scene.match, options.words("button.choose_card"), Action.SELECT, "pile", "primary")]
    asked = view_of(scene).asked
    if asked == NO_VALUE:
        return _Stage(options.words("monster.prompt.draw"), buttons, can_go_back=bool(selection))
    prompt = options.words("monster.prompt.missed", value=board.value_name(asked, options))
    return _Stage(prompt, buttons, can_go_back=bool(selection))


def _pair_stage(scene: Scene, options: RenderOptions, selection: str) -> _Stage:
    view = view_of(scene)
    card, partner = _chosen_pair(scene, selection)
    if card is None:
        paired = cards.paired(view.hand)
        buttons = [_pair_button(scene, options, each, each, None) for each in members(paired)]
        return _Stage(options.words(f"monster.prompt.{_pair_prompt_key(scene)}"), buttons, cards_offered=paired)
    if partner is None:
        buttons = [_pair_button(scene, options, each, card, each) for each in _partners(view, card)]
        prompt = options.words("monster.prompt.partner", card=board.card_name(card, options))
        return _Stage(prompt, buttons, can_go_back=True)
    stops = _stops_smashes_first(view, card)
    numbers = board.stop_numbers(stops, view.buildings, options)
    buttons = [_stop_button(scene, options, moves.pair(card, partner, stop), numbers.get(stop)) for stop in stops]
    monster = board.monster_icon(suit_of(card), options) or options.words(f"monster.the.{cards.SUITS[suit_of(card)]}")
    prompt = options.words("monster.prompt.stop", monster=monster)
    return _Stage(prompt, buttons, cards_offered=1 << card | 1 << partner, can_go_back=True)


def _pair_prompt_key(scene: Scene) -> str:
    """Choose the prompt for a pair, which says so if the ask just made brought it."""
    latest = scene.turns[-1][-1].kind if scene.mid_turn else ""
    return latest if latest in ("given", "lucky") else "pair"


def _pair_button(scene: Scene, options: RenderOptions, shown: int, card: int, partner: int | None) -> Button:
    """Make the button of the card `shown`. If it leaves nothing more to choose, it plays the pair."""
    view = view_of(scene)
    partners = _partners(view, card) if partner is None else [partner]
    stops = _stops_smashes_first(view, card)
    smash = shown == card and can_smash(view, card)
    if len(partners) == 1 and len(stops) == 1:
        return _card_button(scene, options, shown, Action.PLAY, moves.pair(card, partners[0], stops[0]), smash)
    selection = cards.NAMES[card] if partner is None else _PairSelection(cards.NAMES[card], cards.NAMES[partner])
    return _card_button(scene, options, shown, Action.SELECT, selection, smash)


def _stop_button(scene: Scene, options: RenderOptions, move: str, number: int | None) -> Button:
    view = view_of(scene)
    pair = moves.decode(move)
    smash = contains(view.buildings, pair.stop)
    label = city.NAMES[pair.stop]
    if pair.stop == view.monsters[suit_of(pair.card)]:
        label += f" · {options.words('monster.stay')}"
    elif number and scene.hint[:1] != (move,):
        label = f"{number} · {label}"
    if smash:
        label = _with_smash(label, options)
    stop_button = button(scene.match, label, Action.PLAY, move, "success" if smash else "primary")
    return _starred_if_hinted(stop_button, scene, options)

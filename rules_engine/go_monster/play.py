"""What a move does to a position, or why it is refused. No refusal depends on another seat's cards."""

from typing import TypeVar

from rules_engine.game import IllegalMove
from rules_engine.go_monster import cards, city
from rules_engine.go_monster.moves import decode
from rules_engine.go_monster.position import NO_VALUE, Position

P = TypeVar("P", bound=Position)
_build = tuple.__new__  # A third of the time of calling the class, and a tenth of `_replace`.


def due(hand: int) -> str:
    """What a player with `hand` must do next."""
    return "pair" if cards.paired(hand) else "ask" if hand else "draw"


def play(position: P, move: str) -> P:
    wait, first, second, stop = decode(move)
    if wait != position.wait:
        if position.wait == "over":
            raise IllegalMove("game_over")
        raise IllegalMove(f"awaiting_{position.wait}" if wait else "malformed")
    if wait == "ask":
        return _ask(position, first, second)
    return _draw(position, first) if wait == "draw" else _pair(position, first, second, stop)


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def _ask(position: P, value: int, seat: int) -> P:
    hands, played, pile, smashed, monsters, buildings, turn, _, _ = position
    if not hands[turn] & cards.OF_VALUE[value]:
        raise IllegalMove("value_not_held", value=value)
    if seat == turn or seat >= len(hands):
        raise IllegalMove("ask_self" if seat == turn else "no_such_seat")
    card = cards.handed_over(hands[seat], value)
    if card is None:
        return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, "draw", value))
    hands = _with(_with(hands, seat, hands[seat] ^ 1 << card), turn, hands[turn] | 1 << card)
    return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, "pair", NO_VALUE))


def _draw(position: P, card: int) -> P:
    hands, played, pile, smashed, monsters, buildings, turn, wait, asked = position
    if not pile >> card & 1:
        raise IllegalMove("not_in_pile", card=card)
    pile ^= 1 << card
    hands = _with(hands, turn, hands[turn] | 1 << card)
    if card >> 2 == asked:
        wait = "pair"
    elif pile:
        turn = (turn + 1) % len(hands)
        wait = due(hands[turn])
    else:
        wait = "over"
    return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, wait, NO_VALUE))


def _pair(position: P, card: int, partner: int, stop: int) -> P:
    hands, played, pile, smashed, monsters, buildings, turn, _, _ = position
    if card == partner or card >> 2 != partner >> 2:
        raise IllegalMove("not_a_pair")
    for each in (card, partner):
        if not hands[turn] >> each & 1:
            raise IllegalMove("card_not_held", card=each)
    if not city.stops(monsters, buildings, card & 3, cards.FOOTPRINTS[card]) >> stop & 1:
        raise IllegalMove("bad_stop", square=city.NAMES[stop])
    both = 1 << card | 1 << partner
    hands, played = _with(hands, turn, hands[turn] ^ both), _with(played, turn, played[turn] | both)
    monsters = _with(monsters, card & 3, stop)
    if buildings >> stop & 1:
        buildings ^= 1 << stop
        smashed = _with(smashed, turn, smashed[turn] + 1)
    wait = due(hands[turn]) if buildings and pile else "over"
    return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, wait, NO_VALUE))

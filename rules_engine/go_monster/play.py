"""What a move does to a position, or why it is refused. No refusal depends on another seat's cards."""

from typing import TypeVar

from rules_engine.game import IllegalMove
from rules_engine.go_monster import cards, city
from rules_engine.go_monster.moves import decode
from rules_engine.go_monster.position import NO_VALUE, Position

P = TypeVar("P", bound=Position)

# `_build(type(position), fields)` makes a position in a third of the time of calling its class, and a tenth of
# `_replace`. Playouts spend most of their time in this module, which is why the fields are spelled out so often.
_build = tuple.__new__


def next_decision(hand: int) -> str:
    """What a player with `hand` must do next: pair, ask or draw."""
    if cards.paired(hand):
        return "pair"
    return "ask" if hand else "draw"


def play(position: P, move: str) -> P:
    """Return the position after `move`. Raises IllegalMove."""
    # Unpacking the move is quicker than its properties.
    wait, card_or_value, partner_or_seat, stop = decode(move)
    if wait != position.wait:
        if position.wait == "over":
            raise IllegalMove("game_over")
        raise IllegalMove(f"awaiting_{position.wait}" if wait else "malformed")
    if wait == "ask":
        return _ask(position, card_or_value, partner_or_seat)
    if wait == "draw":
        return _draw(position, card_or_value)
    return _pair(position, card_or_value, partner_or_seat, stop)


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    """`values` with the one at `index` replaced."""
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def _ask(position: P, value: int, seat: int) -> P:
    hands, played, pile, smashed, monsters, buildings, turn, _, _ = position
    if not hands[turn] & cards.OF_VALUE[value]:
        raise IllegalMove("value_not_held", value=value)
    if seat == turn:
        raise IllegalMove("ask_self")
    if seat >= len(hands):
        raise IllegalMove("no_such_seat")
    card = cards.handed_over(hands[seat], value)
    if card is None:
        return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, "draw", value))
    card_bit = 1 << card
    hands = _with(hands, seat, hands[seat] ^ card_bit)
    hands = _with(hands, turn, hands[turn] | card_bit)
    return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, "pair", NO_VALUE))


def _draw(position: P, card: int) -> P:
    hands, played, pile, smashed, monsters, buildings, turn, _, asked = position
    card_bit = 1 << card
    if not pile & card_bit:
        raise IllegalMove("not_in_pile", card=card)
    pile ^= card_bit
    hands = _with(hands, turn, hands[turn] | card_bit)
    if card // 4 == asked:  # A lucky draw.
        wait = "pair"
    elif pile:
        turn = (turn + 1) % len(hands)
        wait = next_decision(hands[turn])
    else:
        wait = "over"
    return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, wait, NO_VALUE))


def _pair(position: P, card: int, partner: int, stop: int) -> P:
    hands, played, pile, smashed, monsters, buildings, turn, _, _ = position
    if card == partner or card // 4 != partner // 4:
        raise IllegalMove("not_a_pair")
    for each in (card, partner):
        if not hands[turn] >> each & 1:
            raise IllegalMove("card_not_held", card=each)
    monster = card % 4
    stop_bit = 1 << stop
    if not city.stops(monsters, buildings, monster, cards.FOOTPRINTS[card]) & stop_bit:
        raise IllegalMove("bad_stop", square=city.NAMES[stop])
    both = (1 << card) | (1 << partner)
    hands = _with(hands, turn, hands[turn] ^ both)
    played = _with(played, turn, played[turn] | both)
    monsters = _with(monsters, monster, stop)
    if buildings & stop_bit:
        buildings ^= stop_bit
        smashed = _with(smashed, turn, smashed[turn] + 1)
    wait = next_decision(hands[turn]) if buildings and pile else "over"
    return _build(type(position), (hands, played, pile, smashed, monsters, buildings, turn, wait, NO_VALUE))

"""A position as one line of text, and back."""

from rules_engine.bits import mask_of, members
from rules_engine.fields import look_up, number, ordered_set, require, split
from rules_engine.go_monster import cards, city
from rules_engine.go_monster.play import next_decision
from rules_engine.go_monster.position import CARDS_DEALT, NO_VALUE, SEATS, Position

_FIELDS = ("hands", "played", "smashed", "monsters", "buildings", "turn", "wait")
_WAITS = {wait: (wait, NO_VALUE) for wait in ("pair", "ask", "draw", "over")} | {
    f"draw:{name}": ("draw", value) for value, name in enumerate(cards.VALUES)
}
_BIGGEST_DEAL = max(CARDS_DEALT.values())
_card_names = cards.make_lister(cards.NAMES)


def write(position: Position) -> str:
    hands, played, _, smashed, monsters, buildings, turn, wait, asked = position

    def per_seat(sets: tuple[int, ...]) -> str:
        return "/".join([",".join(_card_names(each)) or "-" for each in sets])

    if asked != NO_VALUE:
        wait = f"{wait}:{cards.VALUES[asked]}"
    return (
        f"monster hands={per_seat(hands)} played={per_seat(played)} smashed={'/'.join(map(str, smashed))}"
        f" monsters={','.join([city.NAMES[square] for square in monsters])}"
        f" buildings={','.join([city.NAMES[square] for square in members(buildings)]) or '-'}"
        f" turn={turn} wait={wait}"
    )


def read(text: str) -> Position:
    """The position that `text` spells. Raises a ValueError that names the field at fault."""
    hands, played, smashed, monsters, buildings, turn, wait = split(text, "monster", _FIELDS)
    seats = hands.count("/") + 1
    require(seats in SEATS, "hands", "must list 2 to 4 seats, joined by /")
    require(played.count("/") + 1 == seats, "played", "must list as many seats as hands does")
    require(smashed.count("/") + 1 == seats, "smashed", "must list as many seats as hands does")
    held, pile = _take(hands, "hands", cards.DECK)
    laid, pile = _take(played, "played", pile)
    smash_counts = tuple([number(word, city.BUILDING_COUNT, "smashed") for word in smashed.split("/")])
    monster_squares = tuple([look_up(word, city.SQUARES, "monsters", "a square") for word in monsters.split(",")])
    standing = ordered_set(buildings, city.SQUARES, "buildings", "a square")
    seat = number(turn, seats - 1, "turn")
    decision, asked = look_up(wait, _WAITS, "wait", "pair, ask, draw, draw:VALUE or over")
    position = Position(held, laid, pile, smash_counts, monster_squares, standing, seat, decision, asked)
    _check_city(position)
    _check_wait(position)
    return position


def check_cards(position: Position) -> None:
    """Refuse cards that no game could lead to. `read` allows them, but a hand of many pairs is slow to search."""
    for hand, played in zip(position.hands, position.played, strict=True):
        is_possible = hand.bit_count() <= _BIGGEST_DEAL or cards.paired(hand).bit_count() <= 2
        require(is_possible, "hands", "only a hand that was just dealt can hold several pairs")
        require(all((played & value).bit_count() % 2 == 0 for value in cards.OF_VALUE), "played", "must be pairs")


def _take(text: str, field: str, pile: int) -> tuple[tuple[int, ...], int]:
    """Each seat's cards, and what is left of `pile` without them."""
    taken = tuple([ordered_set(words, cards.CARDS, field, "a card, such as 8r") for words in text.split("/")])
    for each in taken:
        if twice := each & ~pile:
            raise ValueError(f"{field}: {_card_names(twice)[0]} is listed twice in hands and played")
        pile ^= each
    return taken, pile


def _check_city(position: Position) -> None:
    occupied = mask_of(position.monsters)
    require(len(position.monsters) == occupied.bit_count() == 4, "monsters", "must be four different squares")
    require(not occupied & position.buildings, "monsters", "a monster stands on one of the buildings")
    total = position.buildings.bit_count() + sum(position.smashed)
    require(total <= city.BUILDING_COUNT, "buildings", "with those smashed, there are more than 16")


def _check_wait(position: Position) -> None:
    """Refuse a position that waits for something that the rest of it rules out."""
    hand = position.hands[position.turn]
    wait = position.wait
    if wait == "over":
        require(not position.pile or not position.buildings, "wait", "over, but both cards and buildings are left")
        return
    require(position.buildings and (position.pile or wait == "pair"), "wait", "must be over: the game has ended")
    if position.asked == NO_VALUE:
        expected = next_decision(hand)
        require(wait == expected, "wait", f"must be {expected}, given the hand of the seat that acts")
    else:
        possible = next_decision(hand) == "ask" and hand & cards.OF_VALUE[position.asked]
        require(possible, "wait", "the seat that acts could not have asked for that value")

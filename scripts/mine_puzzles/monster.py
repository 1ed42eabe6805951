"""Go Monster!: hands of pairs with which planning smashes more than grabbing."""

from collections.abc import Iterator
from functools import cache
from random import Random

from rules_engine import ai
from rules_engine.bits import mask_of, members
from rules_engine.go_monster import State, cards, city, set_up
from rules_engine.go_monster.moves import decode
from rules_engine.puzzles.monster import Prover, pairs_in_hand, smashes

from .finds import Find, Rejected, play_a_game

WEEK = (2, 2, 2, 2, 3, 3, 3)
"""The count of each weekday's puzzles, from Monday. The hand has one pair more than that."""
DEALS = 30
"""How many hands are dealt in each city."""
MAX_BUILDINGS = 12
"""In a fuller city there is nearly always something to grab, so it is not searched."""
MIN_MOVES_PER_RIGHT_ONE = 3
"""At most one first move in this many is right."""
MAX_FOOTPRINTS = 3


def candidates(rng: Random, goals: set[int]) -> Iterator[tuple[State, int]]:
    """The cities of one game, each with a new hand of pairs for seat 0, and the one of `goals` that it might have.

    The hand is dealt again because real ones seldom hold three pairs.
    """
    start = set_up(rng, scatter=rng.random() < 0.5)
    goal = rng.choice(sorted(goals))
    pairs = goal + 1
    for state in play_a_game(start, _easy_move, rng):
        buildings = state.buildings.bit_count()
        if buildings <= pairs:  # The game could end before the pairs are played.
            return
        if state.turn != 0 or state.wait != "ask" or buildings > MAX_BUILDINGS:
            continue
        for _ in range(DEALS):
            dealt = _deal(state, pairs, rng)
            if dealt and _is_tempting(dealt):
                yield dealt, goal


def examine(state: State, goal: int) -> Find:
    """The puzzle in `state`, whose hand has one pair more than `goal`. Raises Rejected.

    The count is exact, because a line that smashed with every pair would be one that a grabber can find.
    """
    prover = Prover(state, goal)
    if _grabber_succeeds(state, prover):
        raise Rejected("grabbing does as well")
    right_moves = prover.right_moves(state)
    if not right_moves:
        raise Rejected("two pairs or more smash nothing")
    if len(state.moves()) < MIN_MOVES_PER_RIGHT_ONE * len(right_moves):
        raise Rejected("many first moves are right")
    return Find(str(state), goal, hardness(state, goal))


def hardness(start: State, goal: int) -> float:
    """How many tries it takes, on average, to reach the goal by choosing every move at random."""
    prover = Prover(start, goal)

    @cache
    def chance(state: State) -> float:
        if prover.missing(state) <= 0:
            return 1
        if not prover.succeeds(state):
            return 0
        moves = state.moves()
        return sum(chance(state.play(move)) for move in moves) / len(moves)

    return 1 / chance(start)


def _easy_move(state: State, rng: Random) -> str:
    return ai.choose(state.view(state.turn), "easy", rng)


def _deal(state: State, pairs: int, rng: Random) -> State | None:
    """`state` with a new hand for seat 0, or None if the cards that seat 1 does not hold cannot make one.

    Three of the pairs share a monster, because moves must depend on each other for a plan to matter. The score is
    wiped, and every card that is not in a hand goes to the pile.
    """
    available = cards.DECK & ~state.hands[1]
    monster = rng.randrange(len(cards.SUITS))
    hand = 0
    for index, value in enumerate(rng.sample(range(len(cards.VALUES)), pairs)):
        choices = members(available & cards.OF_VALUE[value])
        rng.shuffle(choices)
        if index < 3:
            choices.sort(key=lambda card: cards.suit_of(card) != monster)
        hand |= mask_of(choices[:2])
    if hand.bit_count() < 2 * pairs:
        return None
    return state._replace(
        hands=(hand, state.hands[1]), played=(0, 0), pile=available & ~hand, smashed=(0, 0), wait="pair"
    )


def _is_tempting(state: State) -> bool:
    """Whether some pairs can smash at once, but at least two cannot. Other hands hardly ever beat a grabber."""
    values = {cards.value_of(decode(move).card) for move in smashes(state)}
    return 1 <= len(values) <= pairs_in_hand(state) - 2


def _grabber_succeeds(start: State, prover: Prover) -> bool:
    """Whether a grabber reaches the goal if every tie falls its way."""

    @cache
    def succeeds(state: State) -> bool:
        if prover.missing(state) <= 0:
            return True
        if prover.missing(state) >= pairs_in_hand(state):  # Only smashes will do now, and any smash is a grab.
            return prover.succeeds(state)
        return any(succeeds(state.play(move)) for move in _grabs(state))

    return succeeds(start)


def _grabs(state: State) -> Iterator[str]:
    """The moves that a grabber might make.

    While any building can be smashed, it smashes one, or else heads for the building that is nearest to a monster of
    its hand. When none can be, it might make any move.
    """
    moves = state.moves()
    if not smashes(state):
        yield from moves
        return
    yield from smashes(state)
    suits = {cards.suit_of(card) for card in members(state.hands[0])}
    nearest = min(_steps_to_a_building(state, suit) for suit in suits)
    for move in moves:
        card = decode(move).card
        steps_left = nearest - cards.FOOTPRINTS[card]
        if steps_left > 0 and _steps_to_a_building(state.play(move), cards.suit_of(card)) == steps_left:
            yield move


def _steps_to_a_building(state: State, monster: int) -> int:
    """How far `monster` is from its nearest building, or MAX_FOOTPRINTS + 1 if no card could take it there."""
    for steps in range(1, MAX_FOOTPRINTS + 1):
        if city.stops(state.monsters, state.buildings, monster, steps) & state.buildings:
            return steps
    return MAX_FOOTPRINTS + 1

"""Go Monster!: where each pair and ask leads. It sees one seat's view and draws nothing at random."""

from statistics import fmean
from typing import NamedTuple

from rules_engine.ai.budget import Budget
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.reviewing.allowance import spend
from rules_engine.ai.reviewing.monster_chances import chances, shown_by_others
from rules_engine.ai.reviewing.results import Line
from rules_engine.bits import mask_of, members
from rules_engine.go_monster import State, View
from rules_engine.go_monster.cards import DECK, OF_VALUE
from rules_engine.go_monster.moves import decode

WIDTH = 400
"""How many positions are followed from one pair to the next. Only a hand bigger than any deal gives that many."""


class Prospect(NamedTuple):
    """Where some moves lead."""

    chance: float
    is_certain_win: bool
    line: Line


def stand_in(view: View) -> State:
    """A state that looks like `view`, to play pairs on. The hidden cards are dealt in deck order: pairs ignore them."""
    unseen = members(DECK ^ view.hand ^ sum(view.played))
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.turn:
            hands.append(view.hand)
        else:
            hands.append(mask_of(unseen[:size]))
            del unseen[:size]
    return State(
        hands=tuple(hands),
        played=view.played,
        pile=mask_of(unseen),
        smashed=view.smashed,
        monsters=view.monsters,
        buildings=view.buildings,
        turn=view.turn,
        wait=view.wait,
        asked=view.asked,
    )


class Search:
    """The prospects of the seat that holds `beliefs`, on its own turn. Its methods raise OutOfBudget."""

    def __init__(self, beliefs: Beliefs, budget: Budget) -> None:
        self._beliefs = beliefs
        self._seat = beliefs.view.turn
        self._budget = budget
        self._shown = shown_by_others(beliefs)

    def is_sure(self, ask: str) -> bool:
        """Whether the seat asked has shown that it holds the value."""
        parts = decode(ask)
        return bool(self._beliefs.shown[parts.seat] & OF_VALUE[parts.value])

    def best_pairs(self, state: State) -> Prospect:
        """The best way to play all the pairs that are due in `state`, if any."""
        prospects = []
        reached: dict[State, Line] = {state: ()}
        while reached:
            unfinished = []
            for position, line in reached.items():
                if position.wait == "pair":
                    unfinished.append(position)
                else:
                    prospects.append(self._prospect(position, line))
            unfinished.sort(key=lambda position: position.smashed[self._seat], reverse=True)
            following: dict[State, Line] = {}
            for position in unfinished[:WIDTH]:
                spend(self._budget)
                for move in position.moves():
                    following.setdefault(position.play(move), (*reached[position], move))
            reached = following
        return max(prospects, key=lambda prospect: (prospect.is_certain_win, prospect.chance))

    def ask(self, move: str) -> Prospect:
        """The mean over the answers that an ask may get."""
        view = self._beliefs.view
        parts = decode(move)
        partners = members(self._beliefs.unseen & OF_VALUE[parts.value])
        if_refused = chances(view._replace(wait="draw", asked=parts.value), self._shown)[self._seat]
        given = min(1.0, self._beliefs.chance(parts.seat, parts.value))
        if given <= 0 or not partners:
            return Prospect(if_refused, is_certain_win=False, line=(move,))
        pairs = [self.best_pairs(stand_in(_handed(view, card, parts.seat))) for card in partners]
        if_given = fmean(pair.chance for pair in pairs)
        is_certain_win = self.is_sure(move) and all(pair.is_certain_win for pair in pairs)
        return Prospect(given * if_given + (1 - given) * if_refused, is_certain_win, (move,))

    def _prospect(self, state: State, line: Line) -> Prospect:
        view = state.view(self._seat)
        has_won = view.outcome is not None and view.outcome.winners == (self._seat,)
        return Prospect(chances(view, self._shown)[self._seat], has_won, line)


def _handed(view: View, card: int, giver: int) -> View:
    """The view after the seat `giver` has handed over `card`."""
    hands = list(view.hands)
    hands[view.turn] = view.hand | (1 << card)
    sizes = list(view.hand_sizes)
    sizes[view.turn] += 1
    sizes[giver] -= 1
    return view._replace(hands=tuple(hands), hand_sizes=tuple(sizes), wait="pair")

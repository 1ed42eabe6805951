"""Go Monster!: which decisions were mistakes, given what their players could know."""

from collections.abc import Iterator, Sequence

from rules_engine.ai.budget import Budget
from rules_engine.ai.monster.beliefs import Beliefs
from rules_engine.ai.reviewing.allowance import Allowance, spread
from rules_engine.ai.reviewing.monster_reasons import explain_ask, explain_pairs
from rules_engine.ai.reviewing.monster_search import Prospect, Search, stand_in
from rules_engine.ai.reviewing.results import Cost, Line, Mistake, Reason, rank
from rules_engine.game import Event
from rules_engine.go_monster import State, View
from rules_engine.go_monster.cards import paired
from rules_engine.go_monster.moves import decode

SMALLEST_LOSS = 0.05
"""An estimated loss below this is not reported."""
HOPELESS = 0.01
"""A player whose best chance is below this is not blamed for ending the game."""
FEW_CARDS = 4
"""A hand with at most this many cards in pairs is quick to search."""


def find(states: Sequence[State], moves: Sequence[str], allowance: Allowance) -> tuple[list[Mistake], list[Cost]]:
    """The mistakes of a game, and each decision's cost. `states` has the position before each move, then the last."""
    decisions = list(_decisions(states, moves))
    timed = []
    for decision in decisions:
        if decision.is_quick_ending():  # These matter too much to depend on the time.
            decision.judge(Budget.unlimited())
        else:
            timed.append(decision)
    allowance.look_at_each(spread(timed), Decision.judge)
    return [each.mistake for each in decisions if each.mistake], [each.cost for each in decisions]


def _decisions(states: Sequence[State], moves: Sequence[str]) -> Iterator["Decision"]:
    """Split a game into decisions: each ask, and each run of pairs. Only here is a whole state seen."""
    histories: list[list[Event]] = [[] for _ in range(states[0].seats)]
    for index, move in enumerate(moves):
        state = states[index]
        continues_pairs = index > 0 and state.wait == "pair" and states[index - 1].wait == "pair"
        if state.wait != "draw" and not continues_pairs:
            end = index + 1
            while state.wait == "pair" and end < len(moves) and states[end].wait == "pair":
                end += 1
            yield Decision(index, state.view(state.turn), tuple(histories[state.turn]), tuple(moves[index:end]))
        for event in state.events(move, states[index + 1]):
            for seat, history in enumerate(histories):
                history.append(event.seen_by(seat))


class Decision:
    """The moves `played` by a seat that had `view`, and had seen `history`."""

    def __init__(self, index: int, view: View, history: Sequence[Event], played: Line) -> None:
        self._index = index
        self._view = view
        self._history = history
        self._played = played
        self.mistake: Mistake | None = None
        self.cost = Cost(view.turn, index, None, (), played)

    def is_quick_ending(self) -> bool:
        """Whether this is a choice among few pairs that might end the game."""
        cards = paired(self._view.hand).bit_count()
        might_end = self._view.pile_size == 0 or self._view.buildings.bit_count() <= cards // 2
        return might_end and 0 < cards <= FEW_CARDS

    def judge(self, budget: Budget) -> None:
        """Set `cost`, and `mistake` if it was one. A search cut short sets nothing, so time never alters a verdict."""
        search = Search(Beliefs(self._view, self._history), budget)
        if self._view.wait == "pair":
            self._judge_pairs(search)
        else:
            self._judge_ask(search)

    def _judge_pairs(self, search: Search) -> None:
        best = search.best_pairs(stand_in(self._view))
        after = self._after(self._played)
        played = search.best_pairs(after)
        self._note_cost(played, best)
        has_lost = after.outcome is not None and self._view.turn not in after.outcome.winners
        if best.is_certain_win and not played.is_certain_win:
            self._blame(played, best, Reason.MISSED_WIN)
        elif has_lost and best.chance >= HOPELESS:
            self._blame(played, best, Reason.ENDED_BEHIND)
        elif best.chance - played.chance >= SMALLEST_LOSS:
            seat = self._view.turn
            self._blame(played, best, explain_pairs(after.view(seat), self._after(best.line).view(seat)))

    def _judge_ask(self, search: Search) -> None:
        (ask,) = self._played
        if search.is_sure(ask):  # It makes a pair and keeps the turn, so any other ask can still follow.
            self.cost = self.cost._replace(loss=0.0)
            return
        prospects = {move: search.ask(move) for move in self._view.moves()}
        played = prospects[ask]
        best = max(prospects.values(), key=lambda prospect: (prospect.is_certain_win, prospect.chance))
        (better,) = best.line
        self._note_cost(played, best)
        if best.is_certain_win:
            self._blame(played, best, Reason.MISSED_WIN)
        elif best.chance - played.chance >= SMALLEST_LOSS:
            if search.is_sure(better):
                self._blame(played, best, Reason.VALUE_SHOWN)
            else:
                self._blame(played, best, explain_ask(self._view, self._history, decode(ask), decode(better)))

    def _after(self, pairs: Line) -> State:
        state = stand_in(self._view)
        for move in pairs:
            state = state.play(move)
        return state

    def _note_cost(self, played: Prospect, best: Prospect) -> None:
        self.cost = self.cost._replace(loss=max(0.0, best.chance - played.chance), better=best.line)

    def _blame(self, played: Prospect, best: Prospect, reason: Reason) -> None:
        loss = rank(best.chance - played.chance, reason)
        self.mistake = Mistake(self._view.turn, self._index, loss, best.line, self._played, reason)

"""Why a move is illegal. Only moves already known to be illegal come here, so none of this needs to be fast."""

from rules_engine.game import ChoicePending, IllegalMove
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.position import SMALL, Position
from rules_engine.little_big_fish.squares import ADJACENT, NAMES, offset


def refusal(position: Position, text: str) -> IllegalMove:
    if position.wait == "over":
        return IllegalMove("game_over")
    move = MOVES.get(text)
    if position.wait == "start" and str(text).startswith("start:"):
        return IllegalMove("bad_start", row=6 if position.turn else 1)
    if move is None:
        return IllegalMove("malformed")
    if move.wait != position.wait:
        kind = IllegalMove if position.wait == "step" else ChoicePending
        return kind(f"awaiting_{position.wait}")
    if text == PASS:
        return IllegalMove("cannot_pass")
    if move.wait == "step":
        return _step(position, move.first, move.second)
    if move.wait == "surprise":
        return IllegalMove("token_not_in_bag")
    square = NAMES[move.first]
    if move.wait == "fisherman":
        enemy = position.school(1 - position.turn) >> move.first & 1
        return IllegalMove("hook_other_tile" if enemy else "hook_no_enemy", square=square, origin=NAMES[position.at])
    if not ADJACENT[position.at] >> move.first & 1:
        return IllegalMove("birth_not_adjacent", square=square, origin=NAMES[position.at])
    return IllegalMove("birth_occupied" if position.fish(move.first) else "birth_on_wreck", square=square)


def _step(position: Position, origin: int, target: int) -> IllegalMove:
    squares = {"origin": NAMES[origin], "square": NAMES[target]}
    fish, other = position.fish(origin), position.fish(target)
    if fish is None:
        return IllegalMove("no_fish", **squares)
    if fish[0] != position.turn:
        return IllegalMove("not_your_fish", **squares)
    if origin == target:
        return IllegalMove("same_square", **squares)
    through_wrecks = any(bit == 1 << target for bit, _ in position.sea.small_steps[origin])
    if not ADJACENT[origin] >> target & 1 and not (through_wrecks and fish[1] == SMALL):
        if tuple(map(abs, offset(origin, target))) == (1, 1):
            return IllegalMove("diagonal", **squares)
        return IllegalMove("too_big_for_wreck" if through_wrecks else "too_far", **squares)
    if other is None:
        return IllegalMove("wreck" if fish[1] == SMALL else "too_big_for_wreck", **squares)
    if other[0] == position.turn:
        return IllegalMove("own_fish", **squares)
    return IllegalMove("bigger_fish", **squares, size=fish[1], other=other[1])

"""Why a move is illegal. Only moves already known to be illegal come here, so none of this needs to be fast."""

from rules_engine.bits import contains
from rules_engine.game import ChoicePending, IllegalMove
from rules_engine.little_big_fish.moves import MOVES, PASS
from rules_engine.little_big_fish.position import SMALL, Position
from rules_engine.little_big_fish.squares import ADJACENT, NAMES, offset


def refusal(position: Position, text: str) -> IllegalMove:
    """The error to raise for the illegal move `text`."""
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
        return _step(position, move.origin, move.target)
    if move.wait == "surprise":
        return IllegalMove("token_not_in_bag")
    if move.wait == "fisherman":
        return _hook(position, move.square)
    return _birth(position, move.square)


def _hook(position: Position, square: int) -> IllegalMove:
    is_enemy = contains(position.school(1 - position.turn), square)
    code = "hook_other_tile" if is_enemy else "hook_no_enemy"
    return IllegalMove(code, square=NAMES[square], origin=NAMES[position.at])


def _birth(position: Position, square: int) -> IllegalMove:
    if not contains(ADJACENT[position.at], square):
        return IllegalMove("birth_not_adjacent", square=NAMES[square], origin=NAMES[position.at])
    return IllegalMove("birth_occupied" if position.fish(square) else "birth_on_wreck", square=NAMES[square])


def _step(position: Position, origin: int, target: int) -> IllegalMove:
    squares = {"origin": NAMES[origin], "square": NAMES[target]}
    fish = position.fish(origin)
    if fish is None:
        return IllegalMove("no_fish", **squares)
    owner, size = fish
    if owner != position.turn:
        return IllegalMove("not_your_fish", **squares)
    if origin == target:
        return IllegalMove("same_square", **squares)

    small_fish_could = any(bit == 1 << target for bit, _ in position.sea.small_steps[origin])
    in_reach = contains(ADJACENT[origin], target) or (small_fish_could and size == SMALL)
    if not in_reach:
        files, rows = offset(origin, target)
        if abs(files) == abs(rows) == 1:
            return IllegalMove("diagonal", **squares)
        return IllegalMove("too_big_for_wreck" if small_fish_could else "too_far", **squares)

    other = position.fish(target)
    if other is None:  # Only a wreck bars an empty square that is in reach.
        return IllegalMove("wreck" if size == SMALL else "too_big_for_wreck", **squares)
    other_owner, other_size = other
    if other_owner == position.turn:
        return IllegalMove("own_fish", **squares)
    return IllegalMove("bigger_fish", **squares, size=size, other=other_size)

"""Sets of squares and of cards are integers, with one bit for each member.

`1 << n` is the set of just `n`. `a | b` is a union, `a & b` an intersection, and `a & ~b` is `a` without `b`. `a ^ b`
removes `b` when it is known to be in `a`. Code that runs for every move of a search spells out `contains` as
`mask >> n & 1`, to save the call.
"""

from collections.abc import Iterable


def contains(mask: int, number: int) -> bool:
    return mask >> number & 1 == 1


def members(mask: int) -> list[int]:
    """The numbers of the bits that are set, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask  # Only the lowest bit that is set.
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def mask_of(numbers: Iterable[int]) -> int:
    """The set of `numbers`."""
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask

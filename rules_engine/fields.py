"""What the notations share: a game's name, then `field=value` words in a fixed order."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class OutOfPlace(ValueError):
    """A field is missing or out of order, or something follows the last."""


def require(condition: object, field: str, problem: str) -> None:
    """Unless `condition` holds, raise a ValueError that names `field`."""
    if not condition:
        raise ValueError(f"{field}: {problem}")


def split(text: str, game: str, names: Sequence[str]) -> list[str]:
    """The value of each field in `names`."""
    first, *words = text.split() or [""]
    require(first == game, "game", f"the position must begin with {game!r}")
    values = []
    for index, name in enumerate(names):
        word = words[index] if index < len(words) else ""
        found, equals, value = word.partition("=")
        if found != name or not equals:
            raise OutOfPlace(f"{name}: missing or out of place; the fields are {', '.join(names)}, in that order")
        values.append(value)
    if len(words) > len(names):
        raise OutOfPlace(f"{words[len(names)][:40]!r}: unexpected after the last field, {names[-1]}")
    return values


def look_up(word: str, table: Mapping[str, T], field: str, expected: str) -> T:
    """`table[word]`, or a ValueError that says what was `expected` in `field`."""
    try:
        return table[word]
    except KeyError:
        raise ValueError(f"{field}: {word[:40]!r} is not {expected}") from None


def number(word: str, most: int, field: str) -> int:
    """The number from 0 to `most` that `word` spells, without a sign or a leading zero."""
    is_digits = word.isascii() and word.isdigit() and len(word) < 4
    if not is_digits or str(int(word)) != word or int(word) > most:
        raise ValueError(f"{field}: {word[:40]!r} is not a number from 0 to {most}")
    return int(word)


def ordered_set(text: str, table: Mapping[str, int], field: str, expected: str) -> int:
    """The bit set for a sorted list such as `a1,c2`, or for `-`."""
    mask = 0
    if text != "-":
        for word in text.split(","):
            bit = 1 << look_up(word, table, field, expected)
            if bit & mask:
                raise ValueError(f"{field}: {word} is listed twice")
            if bit < mask:
                raise ValueError(f"{field}: {word} is out of order")
            mask |= bit
    return mask

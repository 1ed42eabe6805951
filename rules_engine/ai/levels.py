"""How strong a computer player is."""

from enum import StrEnum


class Level(StrEnum):
    """The levels, weakest first. Their values are stored, so they never change."""

    EASY = "easy"
    CASUAL = "casual"
    NORMAL = "normal"
    STRONG = "strong"
    HARD = "hard"

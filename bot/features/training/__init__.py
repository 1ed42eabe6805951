"""Lessons, the daily puzzles with their announcement, and the review of a finished game. Start at `setup.py`."""

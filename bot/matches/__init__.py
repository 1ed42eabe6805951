"""Matches: their seats, turns, offers, clocks and computers. Nothing here knows Discord, or a particular game."""

"""Seats, turns, offers, clocks and computers. Nothing here knows Discord, or which game is being played."""

"""Kept for programs written against release 1."""

from bot.display.display import Display

Stage = Display

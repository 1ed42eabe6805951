"""Kept for programs written against release 1."""

from bot.cogs.help import Help

Learning = Help

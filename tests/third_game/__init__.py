"""Stones: a tiny third game, in the four parts that any game needs. The bot's source knows nothing of it."""

"""A match's table, from its lobby to its result, for any game."""

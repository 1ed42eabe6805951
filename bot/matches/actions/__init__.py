"""The rules for changing a match: its lobby, its turns, its offers and its endings."""

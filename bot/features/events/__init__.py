"""Events, which are arenas and leagues: their entrants, the rules that pair them, and their standings."""

"""Games nights and leagues: entrants, a rule that pairs them, and standings that follow from their games."""

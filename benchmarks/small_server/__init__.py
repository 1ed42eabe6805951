"""A seeded simulation of a small server, whose few players are seldom online together."""

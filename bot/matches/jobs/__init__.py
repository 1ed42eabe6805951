"""The background work on matches: running their clocks, and playing the computers' turns."""

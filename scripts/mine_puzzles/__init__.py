"""Find the daily puzzles in games between computers, and prove them. See docs/puzzles.md."""

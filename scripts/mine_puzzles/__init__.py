"""Find the puzzles in games between computers, prove them and grade them. See docs/puzzles.md."""

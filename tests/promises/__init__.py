"""What each release promised, as recorded from it, and the tests that hold later code to it."""

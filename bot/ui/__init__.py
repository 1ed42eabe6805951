"""A view of a match in, a message out: pure functions, with no I/O."""

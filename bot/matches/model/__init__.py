"""A match and its values, with no I/O."""

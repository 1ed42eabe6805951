"""The pure functions that turn what a viewer knows of a match into a message. They do no I/O."""

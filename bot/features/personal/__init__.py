"""A person's own settings, their direct messages, their games from one message, and their history."""

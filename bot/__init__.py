"""Little Big Monster, the Discord bot."""

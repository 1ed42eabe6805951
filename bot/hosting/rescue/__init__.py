"""Reading what is left of a damaged database, for the `rescue` command. The bot needs none of this to play."""

"""What the bot can do without. A feature uses the core, never another feature, and `bot/client.py` lists it."""

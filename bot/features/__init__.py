"""What the bot can do without. A feature uses the core and never another feature. Each starts at its `setup.py`."""

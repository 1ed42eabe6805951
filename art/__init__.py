"""The source of the emoji sprites. `python -m art` turns it into the PNGs that the bot ships."""

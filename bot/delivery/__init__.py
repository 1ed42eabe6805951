"""Getting what `ui` draws onto Discord, and keeping it current whatever Discord does."""

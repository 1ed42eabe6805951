"""What keeps a running bot's data safe: the lock, the backups, its sign of life, and the checks at its start."""

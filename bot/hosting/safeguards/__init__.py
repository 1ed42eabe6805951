"""What keeps a running bot safe: the lock, backups, the status file, the watchdog, and the checks at its start."""

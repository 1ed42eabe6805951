"""What the host runs: the bot itself, a check of the set-up, its status, backups and rescues."""

"""What the host runs: the bot itself, a check of the set-up, its status, backups and rescues."""

NEEDS_THE_HOST = 2
"""The exit status when starting again would not help. Discord being out of reach exits with 1."""

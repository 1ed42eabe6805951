"""Sends what `ui` draws to Discord, and keeps it current through failures and outages."""

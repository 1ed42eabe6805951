"""Talking to Discord: rate limits, tokens, failures, permissions, members and emoji. Nothing here knows a match."""

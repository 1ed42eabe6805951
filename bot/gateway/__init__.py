"""Helpers for Discord that know no match: rate limits, tokens, failures, permissions, members and emoji."""

"""Jobs, time, rate limits and worker processes. Nothing here knows Discord or a game."""

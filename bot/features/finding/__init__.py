"""Finding an opponent on a server: seeks (people's waits for a game), pairing, alerts, and the `/play` panel's news."""

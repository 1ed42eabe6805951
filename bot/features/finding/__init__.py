"""Finding a game across a server: seeks, pairing, alerts, and the news on the `/play` panel."""

"""The load benchmark: the real process over the loopback Discord, beside a bare bot in the same run."""

"""The real bot, under double clicks, a failing Discord and `kill -9`. See docs/reliability.md."""

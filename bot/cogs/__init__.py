"""The slash commands and button handlers. Each parses, calls and replies, and leaves its errors to `errors`."""

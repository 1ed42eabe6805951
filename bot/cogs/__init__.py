"""Slash commands and button routes: parse, call, reply. Errors are left to the one handler, in `errors`."""

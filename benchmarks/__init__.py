"""Measurements of the engine and of the computer players."""

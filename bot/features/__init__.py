"""The optional features. Each starts at its `setup.py`, and uses the core but never another feature."""

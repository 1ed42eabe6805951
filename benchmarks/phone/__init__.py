"""How the table fits a phone: `python -m benchmarks.phone`."""

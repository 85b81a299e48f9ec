"""Measures autodream through its own command line. Run `python -m benchmarks --help` in a checkout."""

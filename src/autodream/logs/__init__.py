"""Turning log text into citable passages. No I/O."""

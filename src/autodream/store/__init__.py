"""The only reader and writer of a workspace."""

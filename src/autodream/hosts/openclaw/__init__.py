"""All knowledge of the host."""

"""One small protocol for tool-calling models, and a module for each API."""

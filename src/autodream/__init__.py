"""Nightly memory consolidation for OpenClaw agents. The command line is the only public interface."""

__version__ = "1.0.0"

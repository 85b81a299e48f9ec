"""Mending a workspace: bringing back a damaged page, and joining what two machines dreamed."""

"""Mending a workspace: joining what two machines dreamed, and replacing damaged state."""

"""What the owner reads: messages, dream-log text and the dashboard."""

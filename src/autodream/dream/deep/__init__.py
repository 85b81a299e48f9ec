"""Optional depth for the one pipeline: gated promotion, the user model, skill drafts and the dream record."""

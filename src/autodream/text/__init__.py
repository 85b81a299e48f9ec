"""Words, dates, numbers and secrets in any language. Knows nothing of memory."""

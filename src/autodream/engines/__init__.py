"""Who does the judging: a model through the tool loop, or the offline engine. They propose, and never commit."""

"""What can be told of a sentence without a model: its cues, its subject, and whether it may last."""

"""Trains the offline engine's classifier on the model-labelled sentences in sentences/."""

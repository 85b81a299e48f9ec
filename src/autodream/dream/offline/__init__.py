"""Dreaming without a model."""

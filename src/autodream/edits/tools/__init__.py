"""The model's tools. Each is its arguments, its description and its effect, in one class."""

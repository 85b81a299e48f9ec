"""Finding credentials in text: by their format, their place in a command, or what they are called."""

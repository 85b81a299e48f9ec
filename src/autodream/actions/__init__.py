"""What the owner asks for. Each returns a value, and prints nothing."""

"""The dream itself. Start at `pipeline`."""

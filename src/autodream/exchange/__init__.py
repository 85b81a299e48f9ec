"""Moving memory between instances, as bundles, and between versions of its format."""

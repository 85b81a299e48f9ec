"""The programs that a workspace can belong to, and the choice of host and model."""

"""The Load check screen."""

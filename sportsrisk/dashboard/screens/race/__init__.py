"""The Race forecast screen."""

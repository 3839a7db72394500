"""The Exercise risk screen."""

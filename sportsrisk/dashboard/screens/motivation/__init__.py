"""The Motivation screen."""

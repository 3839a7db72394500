"""Timings and accuracy studies, each beside its peer."""

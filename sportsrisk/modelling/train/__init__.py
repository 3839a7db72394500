"""Fitting and validating a method on a prepared dataset."""

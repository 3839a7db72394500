"""Folds, metrics, calibration and the verdict, for every task."""

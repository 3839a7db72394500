"""Estimators built from others: averaging, resampling, feature selection and model selection."""

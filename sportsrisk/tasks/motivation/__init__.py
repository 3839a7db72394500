"""Motivation types from a questionnaire, by PCA and a tuned SVM."""

"""scikit-learn's standard models, and the plain forms that score them once they have been saved."""

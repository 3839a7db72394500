"""Ridge logistic regression, and monotone ordinal regression with optional hidden units."""

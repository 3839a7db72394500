"""Which column holds which variable, and its values in that variable's unit."""

"""Four kinds of tree, and the committees of them that learn from imbalanced classes."""

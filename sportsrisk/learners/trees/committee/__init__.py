"""The injury paper's ensembles of trees for imbalanced classes."""

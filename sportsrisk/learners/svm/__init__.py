"""RBF support vector machines, with a cross-validated search for C and γ."""

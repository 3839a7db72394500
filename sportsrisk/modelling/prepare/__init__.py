"""From a labelled table to a dataset: the outcome, the athletes and the factors."""

"""C4.5, CART and the random tree, which share one grower and one fitted form."""

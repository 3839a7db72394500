"""The three networks that the paper compares: each method's name and title."""

NETWORKS = {
    "paper": "Ant colony and back-propagation",
    "plain": "Plain back-propagation",
    "momentum": "Back-propagation with momentum",
}

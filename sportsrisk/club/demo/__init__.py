"""The simulated club that the Demo shows."""

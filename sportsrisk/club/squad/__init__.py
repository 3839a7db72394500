"""Athletes, their results and decisions, and the board."""

"""The Squad board and Athlete screens."""

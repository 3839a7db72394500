"""The theme and the parts that every feature's charts and reports share."""

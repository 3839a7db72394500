"""Laboratory reports as they are sent: their layouts, test names, units, ranges and flags."""

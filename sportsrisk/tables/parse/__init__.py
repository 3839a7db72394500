"""What a column's cells mean: numbers, units, dates and answers."""

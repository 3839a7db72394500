"""A trained model's predictions and reasons for a new table."""

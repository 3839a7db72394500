"""The one path that every task shares: prepare, train, score and save. It knows no task by name."""

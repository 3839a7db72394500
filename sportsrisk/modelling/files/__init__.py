"""Model files: their format, and the migration of older ones."""

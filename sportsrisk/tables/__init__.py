"""Users' files in and out, column matching and units."""

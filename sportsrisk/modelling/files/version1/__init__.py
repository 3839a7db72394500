"""Opening the first release's files. Nothing else knows their class paths or the skops format."""

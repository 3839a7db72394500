"""What each screen draws, a folder for each feature."""

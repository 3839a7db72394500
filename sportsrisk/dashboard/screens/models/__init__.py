"""The Upload and train and Results screens."""

"""The Injury log screen."""

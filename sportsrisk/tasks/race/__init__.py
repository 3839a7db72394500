"""Forecast a boat's next speed and heading from its log."""

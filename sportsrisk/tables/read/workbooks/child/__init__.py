"""The process that reads a workbook. To start quickly it imports neither sportsrisk nor numpy."""

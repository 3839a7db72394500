"""`python -m sportsrisk`, for when the command is not on the path."""

from sportsrisk.cli import main

main()

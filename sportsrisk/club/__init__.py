"""What a club keeps. Every call takes the acting user and checks their permission."""

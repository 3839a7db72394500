"""What stands round the pages: the network gate, sign-in, sessions and background jobs."""

"""The server round the pages: network settings, the gate, sign-in and sessions."""

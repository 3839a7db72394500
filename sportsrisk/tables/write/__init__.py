"""Tables out: scored files and templates."""

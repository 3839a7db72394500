"""Exercise risk: medical clearance by rule, then the likeliest kind of adverse event if one occurs."""

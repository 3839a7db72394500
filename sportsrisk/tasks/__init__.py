"""The sports-medicine tasks, a folder each, and the registry through which other layers reach them."""

"""Sports-medicine decision support."""

"""A one-output network trained by back-propagation, from small random weights or from an ant colony's."""

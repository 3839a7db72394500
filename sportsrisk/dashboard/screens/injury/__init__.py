"""The walk through the injury paper's trees."""

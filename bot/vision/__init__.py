"""Pixels to a reading: find the grid, learn templates, match them."""

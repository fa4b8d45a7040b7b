"""A small link game of our own, played off screen by the tests or in a window by anyone."""

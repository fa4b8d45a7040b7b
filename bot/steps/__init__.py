"""A screenshot's solution, one move at a time: as pictures, or as a page."""

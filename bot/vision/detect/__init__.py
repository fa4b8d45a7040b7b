"""Finding the grid: by the picture's own repeats, or by templates that are already known."""

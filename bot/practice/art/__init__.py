"""The practice game's pictures, all drawn in code."""

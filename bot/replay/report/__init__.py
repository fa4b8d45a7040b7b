"""A replay for people to look at: one self-contained page, or a GIF."""

"""Later frames of a board that has been read: which tile stands where now."""

"""The game's buttons and messages: reading them, choosing one, pressing it, and learning one from a click."""

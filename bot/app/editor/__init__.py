"""The window in which a person corrects a skin."""

"""The real device: capture, clicks, windows and the stop key, with a small file for each system."""

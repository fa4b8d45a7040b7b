"""Whole runs, which put a device, the player and the stored skins together for the commands and the app."""

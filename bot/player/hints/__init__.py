"""Hints: the person plays, and the bot follows the board and points out the next pair. It never clicks."""

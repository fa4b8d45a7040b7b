"""Arguments and terminal output: a file for each command."""

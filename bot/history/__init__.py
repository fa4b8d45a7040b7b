"""What has been played: runs, their levels and their logs, in SQLite in the user's folder."""

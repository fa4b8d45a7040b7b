"""The screens that casual games show between and during levels: free ways on, and traps."""

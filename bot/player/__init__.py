"""The loop that plays, what it has learnt of the game, and its guards."""

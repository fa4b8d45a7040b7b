"""The core of the player: a belief about the board, the moves in flight, and the loop that joins them."""

"""Board text: a row a line, `.` empty, `#` wall, `?` unknown, any other word a kind."""

from __future__ import annotations

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board

_SIGNS = {EMPTY: ".", WALL: "#", UNKNOWN: "?"}


def format_board(board: Board) -> str:
    """The board in aligned columns, with no line break at the end."""
    words = [[_SIGNS.get(value, str(value)) for value in row] for row in board.cells]
    width = max(len(word) for row in words for word in row)
    return "\n".join(" ".join(word.rjust(width) for word in row) for row in words)
